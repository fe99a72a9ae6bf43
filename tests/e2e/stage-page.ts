// A page with nothing but a stage, showing whatever scene a test hands it.
import { build } from 'esbuild';
import type { Page } from 'playwright-core';
import type { Answer, Scene } from '../../shared/runtime/scene.ts';
import { ROOT } from '../support/cli.ts';
import { newPage, type PageOptions } from './harness.ts';

const ENTRY = `
  import { flushSync } from 'react-dom';
  import { createRoot } from 'react-dom/client';
  import { Stage } from './src-renderer/stage/Stage.tsx';
  const root = createRoot(document.getElementById('root'));
  window.events = [];
  window.show = (scene) => flushSync(() => root.render(
    <Stage scene={scene} onAnswer={(answer) => events.push(answer)} onRestart={() => events.push('restart')} />,
  ));`;

const EMPTY: Scene = {
  step: 0,
  title: '',
  intro: '',
  status: '',
  passages: [],
  rehearsal: false,
  finished: false,
};

export interface StagePage {
  readonly page: Page;
  show(scene: Partial<Scene>): Promise<void>;
  /** What the stage has told its owner. */
  events(): Promise<(Answer | 'restart')[]>;
}

const bundle = build({
  stdin: { contents: ENTRY, resolveDir: ROOT, loader: 'tsx' },
  bundle: true,
  write: false,
  outdir: 'stage',
  jsx: 'automatic',
  loader: { '.svg': 'dataurl', '.png': 'dataurl' },
});

export async function openStage(options?: PageOptions): Promise<StagePage> {
  const page = await newPage(options);
  await page.setContent('<!doctype html><title>Stage</title><div id="root"></div>');
  for (const { path, text } of (await bundle).outputFiles) {
    await (path.endsWith('.css')
      ? page.addStyleTag({ content: text })
      : page.addScriptTag({ content: text }));
  }
  return {
    page,
    show: (scene) => page.evaluate(`show(${JSON.stringify({ ...EMPTY, ...scene })})`),
    events: () => page.evaluate('events'),
  };
}
