import { expect, test } from 'vitest';
import { findNode, metaOf } from '../../../shared/flow/resolve.ts';
import { toPlain } from '../../../shared/python/plain.ts';
import { followFields } from '../../../shared/wiring/rename-field.ts';
import { APPEND, chat, flowOf, gameFiles, node } from '../../support/small-games.ts';

const LOG = "tale['class_output_data']";
const tale = chat('Chat/tale', 'Go on.', { output: APPEND });
const renamed = (flow, after = ['life', 'mood']) =>
  followFields(flow, findNode(flow, 'Chat/tale/1'), ['hp', 'mood'], after);
const attribute = (flow, name, field) => toPlain(findNode(flow, name).attributes.get(field));

// `@` marks a true use, and `hp` a look-alike.
test.each([
  `${LOG}[-1]['@'] < ${LOG}[0]['hp_max'] + other['hp']`,
  `[e['@'] for e in ${LOG}[-4:] if e['@'] > 0 and e['mood'] == 'hp']`,
  `[e for e in ${LOG} if e['@']][-1]['@'] + [e['hp'] for e in other][0]`,
  `(${LOG}[-1:] or [{}])[0].get('@', 0)`,
  `'@' in last and last['@'] and last['mood']['hp']`,
  `(last if other else ${LOG}[0])['@']`,
  `[last['hp'] for last in other] + [(lambda last: last['hp'])(other)]`,
  `f"{last['@']} hp"`,
  `tale['hp'] + (`,
])('%s', (pattern) => {
  const reader = node('Judgement/alive', {
    reads: ['Chat/tale', 'Data/other'],
    judgement_input: { last: `${LOG}[-1]` },
    value: pattern.replaceAll('@', 'hp'),
  });
  const flow = flowOf(gameFiles([tale, reader, node('Data/other', { value: "{'hp': 1}" })]));
  expect(attribute(renamed(flow), 'Judgement/alive/1', 'value')).toBe(pattern.replaceAll('@', 'life'));
});

function story(...more) {
  const next = chat('Chat/next', 'Your hp: {last[hp]}, {now}', {
    reads: ['Chat/tale'],
    prompt_input: { last: `${LOG}[-1]`, now: `${LOG}[-1]['hp']` },
  });
  return flowOf(
    gameFiles([tale, next, ...more], {
      status: 'hp {hp} {tale[hp]}',
      rules: [{ expression: 'hp >= 0', when: 'always' }],
      nodes: {
        'Chat/tale/1': {
          show: '{hp} {output[hp]}',
          samples: [{ hp: 1, mood: 'hp' }],
          fallback: "{'hp': samples[0]['hp']}",
        },
      },
    }),
  );
}

test('prompts, what the player sees, rules and stand-ins follow', () => {
  const flow = renamed(story());
  expect(attribute(flow, 'Chat/next/1', 'prompt').human_template).toBe('Your hp: {last[life]}, {now}');
  expect(attribute(flow, 'Chat/next/1', 'prompt_input').now).toBe(`${LOG}[-1]['life']`);
  expect(flow.meta).toMatchObject({ status: 'hp {life} {tale[life]}', rules: [{ expression: 'life >= 0' }] });
  const { show, samples, fallback } = metaOf(flow, findNode(flow, 'Chat/tale/1'));
  expect([show, fallback]).toEqual(['{life} {output[life]}', "{'life': samples[0]['life']}"]);
  expect(samples.map(toPlain)).toEqual([{ life: 1, mood: 'hp' }]);
});

test('a name that means something else as well is left alone', () => {
  for (const other of [node('Data/hp', { value: '1' }), node('Data/foe', { value: "{'hp': 1}" })])
    expect(renamed(story(other)).meta.status).toBe('hp {hp} {tale[life]}');
});

test('a name that would then mean a class is refused', () => {
  expect(() => renamed(story(), ['next', 'mood'])).toThrow('in use already');
});

test('nothing follows an edit that is no rename, or one that another writer does not share', () => {
  const flow = story();
  for (const after of [['mood', 'hp'], ['mood'], ['hp', 'mood'], ['life', 'hp', 'mood']])
    expect(renamed(flow, after)).toBe(flow);
  const shared = story({ ...tale, id: 2 });
  expect(renamed(shared)).toBe(shared);
});
