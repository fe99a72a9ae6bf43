import { phrase, type Phrase } from '../../shared/phrase.ts';

export const LANGUAGE_NAMES = phrase('English', '简体中文', '日本語');

export const text = {
  play: phrase('Play', '开始游戏', 'はじめる'),
  continue: phrase('Continue', '继续', 'つづきから'),
  newGame: phrase('New game', '新游戏', 'はじめから'),
  replacesSave: phrase(
    'This replaces the game that is saved in this browser.',
    '这会覆盖保存在此浏览器中的进度。',
    'このブラウザーに保存されている進行状況は上書きされます。',
  ),
  menu: phrase('Menu', '菜单', 'メニュー'),
  save: phrase('Save to a file', '存档到文件', 'ファイルにセーブ'),
  load: phrase('Load from a file', '从文件读档', 'ファイルからロード'),
  light: phrase('Light', '浅色', 'ライト'),
  dark: phrase('Dark', '深色', 'ダーク'),
  noStorage: phrase(
    'This browser is not keeping your progress. Use "Save to a file" in the menu before you leave.',
    '此浏览器无法保存进度。离开前请使用菜单中的“存档到文件”。',
    'このブラウザーには進行状況を保存できません。閉じる前にメニューの「ファイルにセーブ」を使ってください。',
  ),
  notASave: (name: string): Phrase =>
    phrase(
      `${name} is not a saved game.`,
      `${name} 不是存档文件。`,
      `${name} はセーブデータではありません。`,
    ),
  otherGame: (name: string, node: string): Phrase =>
    phrase(
      `${name} was saved in another game, or another version of this one: there is no ${node} here.`,
      `${name} 来自其他游戏或本游戏的其他版本：这里没有 ${node}。`,
      `${name} は別のゲームか別の版のセーブデータです。このゲームに ${node} はありません。`,
    ),
  stopped: phrase('The game stopped.', '游戏中断了。', 'ゲームが止まりました。'),

  narrator: phrase('Language model', '语言模型', '言語モデル'),
  changeNarrator: phrase('Model…', '模型…', 'モデル…'),
  useOwnModel: phrase('Use my own model…', '使用我自己的模型…', '自分のモデルを使う…'),
  rehearsalMeans: phrase(
    "With no model, this is a rehearsal: the game's stand-in replies take the model's place.",
    '没有模型时为排练模式：由游戏自带的占位回复代替模型。',
    'モデルなしではリハーサルになり、ゲームに用意された代役の返答が使われます。',
  ),
  toldBy: (name: string): Phrase =>
    phrase(`The replies are written by ${name}.`, `回复由 ${name} 生成。`, `返答は ${name} が書きます。`),
  modelAgain: phrase(
    'This game was played with a model. Its address and key are never saved, so enter them again, or go on as a rehearsal.',
    '这局游戏使用了模型。地址和密钥不会被保存，请重新输入，或以排练模式继续。',
    'このゲームはモデルでプレイされていました。アドレスとキーは保存されないため、もう一度入力するか、リハーサルで続けてください。',
  ),
  service: phrase('Service', '服务', 'サービス'),
  otherService: phrase('Any OpenAI-compatible one', '任意 OpenAI 兼容服务', 'OpenAI 互換のサービス'),
  baseUrl: phrase('Base URL', '基础 URL', 'ベース URL'),
  baseUrlHint: phrase(
    'The server must accept requests from web pages (CORS).',
    '服务器须允许来自网页的请求（CORS）。',
    'サーバーがウェブページからのリクエスト（CORS）を許可している必要があります。',
  ),
  model: phrase('Model', '模型', 'モデル'),
  modelNeeded: phrase("Enter the model's name.", '请输入模型名称。', 'モデル名を入力してください。'),
  key: phrase('API key', 'API 密钥', 'API キー'),
  keyHint: phrase(
    'Sent only to that address, and forgotten when you close this page. A local server may need none.',
    '只发送到上面的地址，关闭页面后即被遗忘。本地服务器可能不需要。',
    '上のアドレスにだけ送られ、ページを閉じると消えます。ローカルのサーバーでは不要なこともあります。',
  ),
  useRehearsal: phrase('Use rehearsal', '使用排练', 'リハーサルにする'),
  useModel: phrase('Use this model', '使用此模型', 'このモデルを使う'),
};
