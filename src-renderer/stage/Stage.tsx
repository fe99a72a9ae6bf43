import { createElement, type ComponentType, type ReactNode } from 'react';
import { EscapeStage } from './escape/EscapeStage.tsx';
import type { StageProps } from './props.ts';
import { StoryStage } from './story/StoryStage.tsx';
import { WerewolfStage } from './werewolf/WerewolfStage.tsx';
import './stage.css';

/** The games that have a stage of their own, by name. */
const GAME_STAGES = new Map<string, ComponentType<StageProps>>([
  ['escape', EscapeStage],
  ['werewolf', WerewolfStage],
]);

/** The game as its player sees it. */
export function Stage(props: StageProps): ReactNode {
  const shown = GAME_STAGES.get(props.scene.game?.name ?? '') ?? StoryStage;
  return <div className="stage">{createElement(shown, props)}</div>;
}
