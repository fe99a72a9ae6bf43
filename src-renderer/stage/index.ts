/** The pieces that every stage can be built from. */
export { Ending } from './Ending.tsx';
export { Passages } from './Passages.tsx';
export type { StageProps } from './props.ts';
export { languageOf, Prose } from './Prose.tsx';
export { QuestionPanel } from './QuestionPanel.tsx';
export { StandInBadge } from './StandInBadge.tsx';
export { TypedAnswer } from './TypedAnswer.tsx';
