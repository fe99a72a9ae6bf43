// The package's pure core. All that is exported here is a promise to other people's programs: add little, change nothing.
export { gameFromFiles } from './library/game.ts';
export type { Game, GameProblem, Json, Message, Need, Run, StepInput, StepResult } from './library/types.ts';
export { parseTalk, talkFactory, whisperFactory } from './games/werewolf/talk.ts';
export type { Role, Species, TalkType, Topic, Utterance } from './games/werewolf/talk.ts';
