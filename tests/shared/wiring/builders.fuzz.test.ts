import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatTemplate } from '../../../shared/python/index.ts';
import { stringifyJson } from '../../../shared/python/json.ts';
import { fromPlain } from '../../../shared/python/plain.ts';
import { sameValue, type Dict } from '../../../shared/python/value.ts';
import {
  COMPARISONS,
  literal,
  needsTwo,
  OPERATIONS,
  TAKES,
  type Comparison,
  type Operand,
  type Operation,
  type Pick,
  type Source,
  type Test,
} from '../../../shared/wiring/model.ts';
import { fixPastedJson, pastedJson } from '../../../shared/wiring/pasted-json.ts';
import { readCondition, readOperand, readRecipe } from '../../../shared/wiring/read.ts';
import { replyExample, withReplyFields } from '../../../shared/wiring/reply-fields.ts';
import { writeCondition, writeOperand, writeRecipe } from '../../../shared/wiring/write.ts';

const runs = { seed: 3, numRuns: 300 * Number(process.env.FUZZ_SCALE ?? 1) };

const nameOf = (source: Source): string => (source.kind === 'file' ? source.path : source.id);
const sourceOf = (name: string): Source | undefined =>
  ['hero', '事件'].includes(name) ? { kind: 'file', path: name } : undefined;

const text = fc.oneof(
  fc.string({ unit: 'grapheme', maxLength: 5 }),
  fc.constantFrom('_a', '$&', '\'"\\\n', '{}', '}}'),
);
const value = fc.oneof(text, fc.jsonValue({ maxDepth: 2 })).map(fromPlain);
const keys = fc.array(text, { maxLength: 2 });

const { operand, pick, check } = fc.letrec<{ operand: Operand; pick: Pick; check: Test }>((tie) => ({
  operand: fc.oneof({ maxDepth: 2 }, value.map(literal), tie('pick')),
  check: fc
    .tuple(fc.constantFrom(...(Object.keys(COMPARISONS) as Comparison[])), tie('operand'))
    .map(([comparison, other]) =>
      needsTwo(COMPARISONS[comparison]) ? { comparison, other } : { comparison },
    ),
  pick: fc.record({
    kind: fc.constant('pick' as const),
    source: fc.constantFrom('hero', '事件').map((name) => sourceOf(name) as Source),
    path: keys,
    entries: fc.option(
      fc.record({
        take: fc.constantFrom(...TAKES),
        count: fc.integer({ min: 1, max: 9 }),
        field: keys,
        where: fc.array(
          fc.tuple(keys, tie('check')).map(([field, rest]) => ({ field, ...rest })),
          { maxLength: 2 },
        ),
        separator: fc.option(text, { nil: undefined }),
        otherwise: fc.option(value, { nil: undefined }),
      }),
      { nil: undefined },
    ),
  }),
}));

/** A form that fell back on code would pass a round trip too. */
function holdsCode(model: unknown): boolean {
  return JSON.stringify(model, (_key, part) => (typeof part === 'bigint' ? 0 : part)).includes(
    '"kind":"code"',
  );
}

test('every picked or typed value reads back as a form that writes the same Python', () => {
  fc.assert(
    fc.property(operand, (model) => {
      const python = writeOperand(model, nameOf);
      const read = readOperand(python, sourceOf) as Operand;
      expect(holdsCode(read), python).toBe(false);
      expect(writeOperand(read, nameOf)).toBe(python);
    }),
    runs,
  );
});

test('so does every condition', () => {
  const clause = fc.tuple(pick, check).map(([subject, rest]) => ({ subject, ...rest }));
  const condition = fc.record({
    join: fc.constantFrom('and' as const, 'or' as const),
    clauses: fc.array(clause, { maxLength: 3 }),
  });
  fc.assert(
    fc.property(condition, (model) => {
      const python = writeCondition(model, nameOf);
      const read = readCondition(python, sourceOf)!;
      expect(holdsCode(read), python).toBe(false);
      expect(writeCondition(read, nameOf)).toBe(python);
    }),
    runs,
  );
});

test('so does every recipe', () => {
  const operation = fc.constantFrom(...(Object.keys(OPERATIONS) as Operation[]));
  const fields = fc.uniqueArray(fc.tuple(text, operand), { selector: ([name]) => name, maxLength: 3 });
  const recipe = fc.oneof(
    fc.record({ operation, a: operand, b: operand }),
    fc.record({ operation: fc.constant('record' as const), fields }),
  );
  fc.assert(
    fc.property(recipe, (model) => {
      const python = writeRecipe(model, nameOf);
      const read = readRecipe(python, sourceOf)!;
      expect(holdsCode(read), python).toBe(false);
      expect(writeRecipe(read, nameOf)).toBe(python);
    }),
    runs,
  );
});

const soup = (...pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(''));

test('any Python that can be read can be written back, and settles at once', () => {
  const pieces = [
    'hero',
    'e',
    "['a']",
    '[-1]',
    '[-2:]',
    '(',
    ')',
    '[',
    ']',
    ' for e in ',
    ' if ',
    ' else ',
    ' or ',
    ' and ',
    'not ',
    ' + ',
    ' - ',
    ' == ',
    ' in ',
    '1',
    ',',
    '*',
    'len',
    'lambda: ',
    ' := ',
    '.lower()',
    ' # c',
  ];
  fc.assert(
    fc.property(soup(...pieces), (python) => {
      const condition = readCondition(python, sourceOf);
      if (!condition) return;
      const once = writeCondition(condition, nameOf);
      expect(writeCondition(readCondition(once, sourceOf)!, nameOf), python).toBe(once);
      expect(readRecipe(writeRecipe(readRecipe(python, sourceOf)!, nameOf), sourceOf), python).toBeDefined();
    }),
    { ...runs, numRuns: runs.numRuns * 20 },
  );
});

const object = fc
  .dictionary(text, fc.oneof(text, fc.jsonValue({ maxDepth: 2 })), { minKeys: 1, maxKeys: 3 })
  .map((plain) => fromPlain(plain) as Dict);

test('pasted JSON, once fixed, is sent as it was pasted, and the placeholders around it still fill', () => {
  fc.assert(
    fc.property(object, fc.constantFrom(undefined, 2), (example, indent) => {
      const json = stringifyJson(example, { indent });
      const fixed = fixPastedJson(`{who} says: ${json} {{ok}}`, (name) => name === 'who');
      expect(pastedJson(fixed)).toEqual([]);
      expect(formatTemplate(fixed, () => 'Ann')).toBe(`Ann says: ${json} {ok}`);
    }),
    runs,
  );
});

test('reply fields read back as they were written, in place of the last ones', () => {
  fc.assert(
    fc.property(object, object, (first, second) => {
      const template = withReplyFields(
        `${withReplyFields('Be {who}.', first, 'Answer:')} Thanks.`,
        second,
        'Answer:',
      );
      expect(sameValue(replyExample(template)?.fields, second)).toBe(true);
      expect(formatTemplate(template, () => 'Ann')).toBe(
        `Be Ann.\n\nAnswer: ${stringifyJson(second)} Thanks.`,
      );
    }),
    runs,
  );
});

test('no template upsets the search for JSON, and a fix adds only braces', () => {
  fc.assert(
    fc.property(soup('{', '}', '{{', '}}', '"a"', '"', ':', '\\', '\n', 'who', ' '), (template) => {
      replyExample(template);
      expect(fixPastedJson(template, () => true).replace(/[{}]/g, '')).toBe(template.replace(/[{}]/g, ''));
    }),
    { ...runs, numRuns: runs.numRuns * 10 },
  );
});
