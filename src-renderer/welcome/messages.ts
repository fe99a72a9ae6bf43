import { phrase, type Phrase } from '../../shared/phrase.ts';

export const text = {
  heading: phrase('Make games that a model tells', '制作由模型讲述的游戏', 'モデルが語るゲームを作ろう'),
  lead: phrase(
    'Draw the flow, step through it, playtest it, export it. Every template plays at once, with no model or key.',
    '绘制流程、单步调试、试玩测试、导出成品。每个模板都可以直接游玩，无需模型或密钥。',
    'フローを描き、1 ステップずつ確かめ、テストしてエクスポートできます。テンプレートはモデルもキーもなしですぐ遊べます。',
  ),
  templates: phrase('Templates', '模板', 'テンプレート'),
  recent: phrase('Recent games', '最近的游戏', '最近のゲーム'),
  noRecent: phrase(
    'Games that you open appear here. An ImaGetCha game folder opens as it is.',
    '打开过的游戏会显示在这里。ImaGetCha 的游戏文件夹可以直接打开。',
    '開いたゲームがここに並びます。ImaGetCha のゲームフォルダーもそのまま開けます。',
  ),
  forget: (name: string): Phrase =>
    phrase(`Remove ${name} from the list`, `从列表中移除 ${name}`, `${name} を一覧から外す`),
  play: phrase('Play', '游玩', '遊ぶ'),
  start: phrase('Start', '开始', '始める'),
  editCopy: phrase('Edit a copy', '编辑副本', 'コピーを編集'),

  newGame: phrase('New game', '新建游戏', '新しいゲーム'),
  name: phrase('Name', '名称', '名前'),
  defaultName: phrase('my-game', '我的游戏', 'マイゲーム'),
  template: phrase('Template', '模板', 'テンプレート'),
  location: phrase('Location', '位置', '保存先'),
  locationHint: phrase(
    "The game's own folder is made in here.",
    '游戏的文件夹会创建在这里。',
    'この中にゲームのフォルダーを作ります。',
  ),
  browse: phrase('Browse…', '浏览…', '参照…'),
  create: phrase('Create', '创建', '作成'),
};

export const templateText = {
  adventure: {
    title: phrase('Adventure', '文字冒险', 'アドベンチャー'),
    about: phrase(
      'A text adventure with hit points, choices and several endings.',
      '有生命值、选项和多个结局的文字冒险。',
      '体力と選択肢、複数のエンディングがあるテキストアドベンチャー。',
    ),
  },
  detective: {
    title: phrase('Detective', '侦探', '探偵'),
    about: phrase(
      'Question three suspects in your own words, then name the culprit.',
      '用自己的话盘问三名嫌疑人，然后指认真凶。',
      '3 人の容疑者に自分の言葉で質問し、犯人を当てます。',
    ),
  },
  'escape-room': {
    title: phrase('Escape room', '密室逃脱', '脱出ゲーム'),
    about: phrase(
      'A character searches a locked room for the way out.',
      '角色在上锁的房间里寻找出路。',
      '鍵のかかった部屋で、キャラクターが出口を探します。',
    ),
  },
  werewolf: {
    title: phrase('Werewolf', '狼人杀', '人狼'),
    about: phrase(
      'A village of players who talk, lie and vote, by AIWolf rules.',
      '按 AIWolf 规则发言、说谎、投票的村庄。',
      'AIWolf のルールで話し、騙し、投票する村。',
    ),
  },
  'escape-unite': {
    title: phrase('Escape with UNITE', 'UNITE 密室逃脱', 'UNITE で脱出'),
    about: phrase(
      'The escape agent as a server for an RPG MAKER UNITE game.',
      '把逃脱智能体作为服务，供 RPG MAKER UNITE 游戏调用。',
      '脱出エージェントを RPG MAKER UNITE のゲームから呼び出します。',
    ),
  },
  blank: {
    title: phrase('Blank', '空白', '空のゲーム'),
    about: phrase(
      'The smallest game there is, to build your own on.',
      '最小的游戏，从这里开始搭建你自己的作品。',
      '最小のゲーム。ここから自分の作品を作ります。',
    ),
  },
};

export type Template = keyof typeof templateText;
export const TEMPLATES = Object.keys(templateText) as Template[];
