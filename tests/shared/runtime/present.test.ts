import { expect, test } from 'vitest';
import { Teller } from '../../../shared/runtime/teller.ts';
import { chat, flowOf, gameFiles, node } from '../../support/small-games.ts';
import { play } from './play.ts';

async function told(tale = {}, pick = {}, meta = {}) {
  const flow = flowOf(
    gameFiles(
      [
        chat('Chat/tale', 'Go.', { next: 'Interact/pick' }),
        node('Interact/pick', { choices: "[{'noise': 1, 'name': 'vent'}, {'noise': 3, 'name': 'door'}]" }),
      ],
      {
        ...meta,
        nodes: {
          'Chat/tale/1': { samples: [{ text: 'Rain.', secret: 'The butler.', hp: 3 }], ...tale },
          'Interact/pick/1': pick,
        },
      },
    ),
  );
  const { history } = await play(flow, { answer: () => ({ answer: { choice: 1 }, source: 'player' }) });
  return new Teller(flow, history, { viewer: 'player', language: 'en' });
}

const texts = (scene) => scene.passages.map(({ text }) => text);

test("with nothing set, a reply's text fields are shown, labelled as a rehearsal", async () => {
  const scene = (await told()).sceneAt(2);
  expect(texts(scene)).toEqual(['Rain.\n\nThe butler.', 'door']);
  expect(scene).toMatchObject({
    rehearsal: true,
    finished: true,
    passages: [{ standIn: 'rehearsal' }, { kind: 'answer' }],
  });
});

test("the author's templates decide what is shown", async () => {
  const teller = await told(
    { show: '{text} ({hp})' },
    { question: 'With {hp} hp?', label: '{name}: {noise}' },
    { status: 'HP {tale[hp]}' },
  );
  expect(teller.sceneAt(0).status).toBe('');
  expect(teller.sceneAt(1)).toMatchObject({
    status: 'HP 3',
    question: { text: 'With 3 hp?', choices: [{ label: 'vent: 1' }, { label: 'door: 3' }] },
  });
  expect(texts(teller.sceneAt(2))).toEqual(['Rain. (3)', 'door: 3']);
  expect(texts((await told({ show: '' }, { show: '' })).sceneAt(2))).toEqual([]);
});

test('a field that the author hides is never shown: not while it streams, nor when the template fails', async () => {
  const streamed = '{"secret": "The butler.", "text": "Ra';
  expect((await told({ show: '{text}' })).sceneAt(0, streamed).writing).toBe('Ra');
  expect((await told({ show: '' })).sceneAt(0, streamed).writing).toBe('');
  expect(texts((await told({ show: '{text} {mood}' })).sceneAt(1))).toEqual(['Rain.']);
});

test("a key that a reply leaves out is not shown from another node's output", async () => {
  const nodes = {
    'Chat/first/1': { samples: [{ story: 'Dawn.', hp: 3 }] },
    'Chat/second/1': { samples: [{ story: 'Noon.' }], rehearsal: '{}', show: '{story}' },
    'Chat/third/1': { samples: [{ story: 'Dusk.' }], show: '{story} {hp}' },
  };
  const chats = [
    chat('Chat/first', 'Go.', { next: 'Chat/second' }),
    chat('Chat/second', 'Go.', { next: 'Chat/third' }),
    chat('Chat/third', 'Go.'),
  ];
  const flow = flowOf(gameFiles(chats, { nodes }));
  const { history } = await play(flow);
  const scene = new Teller(flow, history, { viewer: 'player', language: 'en' }).sceneAt(3);
  expect(texts(scene)).toEqual(['Dawn.', 'Dusk. 3']);
});
