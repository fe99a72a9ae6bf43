import { joinPhrases, phrase, UserError, type Phrase } from '../../phrase.ts';
import { isDict } from '../../python/value.ts';
import { additionsOf } from '../check/additions.ts';
import { listed } from '../check/problem.ts';
import { EMPTY_META } from '../meta.ts';
import { classOf, idOf, nameOf } from '../node.ts';
import { readFlow } from '../read.ts';
import { filesReadBy, findNode, metaOf, startOf } from '../resolve.ts';
import { sourceOf } from '../source.ts';
import { withoutNonFinite } from '../strict-json.ts';
import type { Flow, GameTexts, NodeMeta } from '../types.ts';
import { layOut, withMetaFile, type Layout } from './layouts.ts';

export interface ImagetchaOptions {
  readonly layout: Layout;
  /** Keeps Data and Game nodes and `free_text`, and with them `playgraph.json`. */
  readonly keepAdditions: boolean;
}

export function additionsRefusal(flow: Flow): Phrase | undefined {
  const additions = additionsOf(flow).map((problem) => problem.message);
  return additions.length > 0 ? joinPhrases(additions, '\n') : undefined;
}

function arrangedTexts(flow: Flow, { layout, keepAdditions }: ImagetchaOptions): GameTexts {
  const refusal = additionsRefusal(flow);
  if (refusal && !keepAdditions) throw new UserError(refusal);
  const start = startOf(flow).name;
  if (refusal) return withMetaFile(layOut(flow, layout), { ...flow.meta, start });

  // With no start written down, a reader may have only the order of the nodes to go by.
  const first = findNode(flow, start ?? '');
  const startFirst = {
    ...flow,
    nodes: flow.nodes.toSorted((a, b) => Number(b === first) - Number(a === first)),
  };
  for (const candidate of [flow, startFirst]) {
    const texts = layOut(candidate, layout);
    if (startOf(readFlow(texts)).name === start) return texts;
  }
  return withMetaFile(layOut(flow, layout), { ...EMPTY_META, start });
}

function refuseNaN(path: string): never {
  throw new UserError(
    phrase(
      `${path} holds NaN, which strict JSON can't express. Put a number or null there.`,
      `${path} 含有 NaN，严格的 JSON 无法表示。请改为数字或 null。`,
      `${path} に NaN があり、厳密な JSON では表せません。数値か null にしてください。`,
    ),
  );
}

/** The game's files for ImaGetCha. Throws a `UserError` that names each addition, unless they are to be kept. */
export function imagetchaTexts(flow: Flow, options: ImagetchaOptions): GameTexts {
  return new Map(
    Array.from(arrangedTexts(flow, options), ([path, text]) => [
      path,
      withoutNonFinite(text, () => refuseNaN(path)),
    ]),
  );
}

function metaLosses(flow: Flow): (Phrase | false)[] {
  const { title, intro, status, notes, groups, rules } = flow.meta;
  const having = (...fields: (keyof NodeMeta)[]): string =>
    listed(
      flow.nodes
        .filter((node) => fields.some((field) => metaOf(flow, node)[field] !== undefined))
        .map(nameOf),
      3,
    );
  const [shown, rehearsed, tuned] = [
    having('show', 'question', 'label'),
    having('samples', 'rehearsal'),
    having('model', 'temperature', 'fallback'),
  ];
  return [
    Boolean(title || intro || status) &&
      phrase(
        'The title, introduction and status line.',
        '标题、简介和状态栏。',
        'タイトル、導入文、ステータス行。',
      ),
    shown !== '' &&
      phrase(`What the player sees of ${shown}.`, `${shown} 的显示设置。`, `${shown} の表示設定。`),
    rehearsed !== '' &&
      phrase(
        `The rehearsal replies of ${rehearsed}.`,
        `${rehearsed} 的排练回复。`,
        `${rehearsed} のリハーサル用の返答。`,
      ),
    tuned !== '' &&
      phrase(
        `The model, temperature or fallback of ${tuned}.`,
        `${tuned} 的模型、温度或后备输出。`,
        `${tuned} のモデル、温度、フォールバック。`,
      ),
    rules.length > 0 && phrase('The playtest rules.', '试玩规则。', 'プレイテストのルール。'),
    (notes.length > 0 || groups.length > 0 || having('position') !== '') &&
      phrase(
        'Positions, notes and groups on the canvas.',
        '画布上的位置、便签和分组。',
        'キャンバス上の位置、メモ、グループ。',
      ),
  ];
}

function hasComments(text: string): boolean {
  return /\/[/*]|#/.test(text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"/gs, ''));
}

/** What an export for ImaGetCha leaves behind. */
export function lossesOf(flow: Flow, { keepAdditions }: Pick<ImagetchaOptions, 'keepAdditions'>): Phrase[] {
  const { nodeFiles, values } = sourceOf(flow.source);
  const read = filesReadBy(flow);
  const exported = [...nodeFiles.map((file) => file.path), ...read];
  const commented = listed(exported.filter((path) => hasComments(flow.source.get(path) ?? '')));
  const unused = listed([...flow.files.keys()].filter((path) => !read.has(path)));
  const extraKeys = listed(
    nodeFiles.flatMap(({ path, slots }) => {
      const value = values.get(path);
      const keys = isDict(value) && slots.every((slot) => slot.keys.length > 0) ? [...value.keys()] : [];
      return keys
        .filter((key) => !slots.some((slot) => slot.keys[0] === key))
        .map((key) => `"${key}" (${path})`);
    }),
  );
  return [
    ...(keepAdditions && additionsOf(flow).length > 0 ? [] : metaLosses(flow)),
    commented !== '' &&
      phrase(`The comments in ${commented}.`, `${commented} 中的注释。`, `${commented} のコメント。`),
    extraKeys !== '' &&
      phrase(
        `Keys beside the nodes: ${extraKeys}.`,
        `节点之外的键：${extraKeys}。`,
        `ノード以外のキー: ${extraKeys}。`,
      ),
    unused !== '' &&
      phrase(
        `Files that no node reads: ${unused}.`,
        `没有节点读取的文件：${unused}。`,
        `どのノードも読まないファイル: ${unused}。`,
      ),
  ].filter((loss) => loss !== false);
}

/** ImaGetCha's format has no place for the start, so its user has to be told. */
export function startHint(flow: Flow): Phrase | undefined {
  const node = findNode(flow, startOf(flow).name ?? '');
  if (!node) return undefined;
  const [type, className, id] = [node.type, classOf(node), idOf(node)];
  return phrase(
    `The game starts at type ${type}, class ${className}, id ${id}.`,
    `游戏从 type ${type}、class ${className}、id ${id} 开始。`,
    `ゲームは type ${type}、class ${className}、id ${id} から始まります。`,
  );
}
