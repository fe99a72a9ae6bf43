import type { Viewer } from '../../shared/games/rules.ts';
import type { Answer, Scene } from '../../shared/runtime/scene.ts';

export interface StageProps {
  readonly scene: Scene;
  readonly onAnswer: (answer: Answer) => void;
  /** Without it, an ending offers no way to play again. */
  readonly onRestart?: () => void;
  /** Through whose eyes a game is shown; `player` unless given. */
  readonly viewer?: Viewer;
  readonly onViewer?: (viewer: Viewer) => void;
  /** Tells that an animation plays. The run holds its next game move until it has ended. */
  readonly onBusy?: (busy: boolean) => void;
}
