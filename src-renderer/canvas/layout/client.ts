import type { Flow, NodeKey, Point } from '../../../shared/flow/types.ts';
import { UserError } from '../../../shared/phrase.ts';
import { text } from '../messages.ts';
import { layoutRequest } from './request.ts';

/** Lays nodes out in a worker of its own, so that the window never waits. The places start from 0, 0. */
export function layOut(
  flow: Flow,
  keys: readonly NodeKey[],
  groups?: readonly (readonly NodeKey[])[],
): Promise<Map<NodeKey, Point>> {
  const worker = new Worker(new URL('layout-worker.js', import.meta.url), { type: 'module' });
  return new Promise<Map<NodeKey, Point>>((resolve, reject) => {
    worker.addEventListener('message', ({ data }: MessageEvent<Point[]>) =>
      resolve(new Map(keys.map((key, index) => [key, data[index] as Point]))),
    );
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      reject(new UserError(text.layoutFailed));
    });
    worker.postMessage(layoutRequest(flow, keys, groups));
  }).finally(() => worker.terminate());
}
