// The steps of docs/tutorial.md, which are the heart of how the detective template was made.
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { jsonLines, runCli, tempDir } from '../support/cli.ts';
import { openDesigner, pick, type Designer } from './designer.ts';
import { closeAll, writeFiles } from './harness.ts';

afterAll(closeAll);

const SUSPECTS = ['Ada', 'Ben', 'Cleo'];

async function build(designer: Designer): Promise<void> {
  const { page, panel } = designer;
  const suspect = pick('Interact/suspect');
  await page.locator('.react-flow').press('ControlOrMeta+a');
  await page.keyboard.press('Delete');
  await designer.button('New file').click();
  await page.getByRole('menuitem', { name: 'Data file' }).click();
  await designer.enter('Contents', { suspects: SUSPECTS });

  await designer.add('Data', 'culprit');
  await designer.choose('New value', 'Draw one at random');
  await designer.give('List', pick('data.json', 'suspects'));

  await designer.follow('Data/culprit/1', 'next', 'Interact', 'suspect');
  await designer.box('Question').fill('Whom do you question?');
  await designer.give('Choices', pick('data.json', 'suspects'));

  await designer.follow('Interact/suspect/1', 'next', 'Interact', 'question');
  await designer.box('Choices / 1').fill('Where were you?');
  await designer.box('Choices / 2').fill('What did you see?');
  await panel.getByLabel('The player may type an answer').check();

  await designer.follow('Interact/question/1', 'next', 'Chat', 'answer');
  await designer.write(
    'System message',
    'You are ',
    suspect,
    '. ',
    pick('Data/culprit'),
    ' took the cake. Give hints only.',
  );
  await designer.enter('Reply fields', { say: 'your answer', clue: 'a thing that you hand over' });

  await designer.follow('Chat/answer/1', 'next', 'Data', 'talk');
  await designer.choose('New value', 'Put fields together');
  await designer.record({ who: suspect, asked: pick('Interact/question'), said: pick('Chat/answer', 'say') });
  await designer.choose('Keep', 'Every entry, as a history');

  await designer.select('Chat/answer/1');
  const memory = { row: ['Data/talk'], take: 'All entries', where: [['who', 'is', suspect]] } as const;
  await designer.write('User message', 'So far: ', memory, ' Now: ', pick('Interact/question'));

  await designer.follow('Data/talk/1', 'next', 'Data', 'clues');
  await designer.choose('New value', 'Append to a list');
  await designer.give('Item', pick('Chat/answer', 'clue'));

  await designer.follow('Data/clues/1', 'next', 'Data', 'turns');
  await designer.choose('New value', 'Subtract from a number');
  await designer.give('Starting value', 3);

  await designer.follow('Data/turns/1', 'next', 'Judgement', 'time_left');
  await designer.condition(pick('Data/turns'), 'is more than', 0);
  await designer.choose('If true', 'Interact/suspect/1');

  await designer.follow('Judgement/time_left/1', 'false', 'Interact', 'accused');
  await designer.box('Question').fill('Who took the cake?');
  await designer.give('Choices', pick('data.json', 'suspects'));

  await designer.follow('Interact/accused/1', 'next', 'Judgement', 'right');
  await designer.condition(pick('Interact/accused'), 'is', pick('Data/culprit'));

  await designer.follow('Judgement/right/1', 'true', 'Data', 'ending');
  await designer.give('Value', 'won');
  await designer.follow('Judgement/right/1', 'false', 'Data', 'ending');
  await designer.give('Value', 'lost');
  await designer.unfold('What the player sees');
  await designer.write('Text shown', 'No: it was ', { shown: 'culprit' }, '.');

  await designer.deselect();
  await designer.write('Status line', 'Questions left: ', { shown: 'turns' });
}

test('a whodunit is built from blank with no path and no JSON, and plays', { timeout: 600_000 }, async () => {
  const { designer, page, dir, save } = await openDesigner({ game: 'examples/blank' });
  await build(designer);
  await save();
  expect(JSON.parse((await runCli(['check', dir, '--json'])).stdout).problems).toEqual([]);

  const scripts = tempDir();
  const lines = (values: unknown[]): string => values.map((value) => JSON.stringify(value)).join('\n');
  writeFiles(scripts, {
    replies: lines(
      ['crumbs', 'a fork', 'a napkin'].map((clue) => JSON.stringify({ say: `I found ${clue}.`, clue })),
    ),
    answers: lines([1, 'Is that icing?', 2, 'Are you full?', 1, 'Anything else?', 3]),
  });
  const played = await runCli([
    'run',
    dir,
    '--json',
    '--seed',
    '1',
    '--replies',
    join(scripts, 'replies'),
    '--answers',
    join(scripts, 'answers'),
  ]);
  const steps = jsonLines(played.stdout);
  const of = (name: string) => steps.filter(({ node }) => node?.startsWith(name));
  const culprit = steps[0].output;
  expect(SUSPECTS).toContain(culprit);
  expect(of('Chat/answer')[1].messages[0].content).toContain(`You are Ben. ${culprit} took the cake.`);
  expect(of('Chat/answer').map(({ messages }) => messages[1].content)).toEqual([
    'So far: [] Now: Is that icing?',
    'So far: [] Now: Are you full?',
    "So far: [{'who': 'Ada', 'asked': 'Is that icing?', 'said': 'I found crumbs.'}] Now: Anything else?",
  ]);
  expect(of('Data/clues').at(-1).output).toEqual(['crumbs', 'a fork', 'a napkin']);
  expect(of('Data/turns').map(({ output }) => output)).toEqual([2, 1, 0]);
  expect(of('Data/ending').map(({ output }) => output)).toEqual([culprit === 'Cleo' ? 'won' : 'lost']);

  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await page.locator('.live-stage').getByText('Questions left: 3').waitFor();
  await page.locator('.live-stage').getByText('Whom do you question?').waitFor();
});
