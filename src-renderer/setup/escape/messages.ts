import type { EventList, Layer } from '../../../shared/games/escape/room.ts';
import type { TileName } from '../../../shared/games/escape/tiles.ts';
import { phrase, type Phrase } from '../../../shared/phrase.ts';
import type { ItemArt } from '../../stage/escape/art/items.ts';
import type { ObjectArt } from '../../stage/escape/art/objects.ts';

export const messages = {
  editor: phrase('Room editor', '房间编辑器', '部屋エディター'),
  room: phrase('Room', '房间', '部屋'),
  roomInPlay: phrase('Room in play', '使用的房间', '遊ぶ部屋'),
  newRoom: phrase('New room', '新建房间', '新しい部屋'),
  player: phrase('Played by', '玩家', 'プレイヤー'),
  model: phrase('The model', '模型', 'モデル'),
  person: phrase('Me', '我', '自分'),
  undo: phrase('Undo', '撤销', '元に戻す'),
  redo: phrase('Redo', '重做', 'やり直す'),
  noFile: (path: string): Phrase =>
    phrase(`${path} does not exist yet.`, `${path} 还不存在。`, `${path} はまだありません。`),
  createRoom: phrase('Create the room', '创建房间', '部屋を作る'),
  mendByHand: phrase(
    'Mend the file in a text editor, or in the inspector, and it will open here.',
    '请在文本编辑器或检查器中修正文件，之后即可在这里打开。',
    'テキストエディターかインスペクターでファイルを直すと、ここで開けます。',
  ),
  doorOpens: phrase('The door opens.', '门开了。', 'ドアが開いた。'),

  tools: phrase('Tools', '工具', 'ツール'),
  select: phrase('Select and move', '选择和移动', '選択と移動'),
  start: phrase('Place the start', '放置起点', 'スタート地点を置く'),
  erase: phrase('Erase tiles on this layer', '擦除此图层的图块', 'このレイヤーのタイルを消す'),
  tiles: phrase('Paint tiles', '绘制图块', 'タイルを塗る'),
  layer: phrase('Layer', '图层', 'レイヤー'),
  placeObject: phrase('Place an object', '放置物体', 'オブジェクトを置く'),
  map: phrase('Map', '地图', 'マップ'),
  mapKeys: phrase(
    'Arrow keys move the cursor, Enter uses the tool, Shift with an arrow moves the selected object, and Delete removes it.',
    '方向键移动光标，Enter 使用工具，Shift 加方向键移动选中的物体，Delete 删除它。',
    '矢印キーでカーソル移動、Enter でツールを使用、Shift＋矢印で選択中のオブジェクトを移動、Delete で削除します。',
  ),

  objects: phrase('Objects', '物体', 'オブジェクト'),
  allObjects: phrase('All objects', '所有物体', 'すべてのオブジェクト'),
  noObjects: phrase(
    'Choose an object on the left, then click the map.',
    '在左侧选择物体，然后点击地图。',
    '左でオブジェクトを選び、マップをクリックしてください。',
  ),
  items: phrase('Items', '道具', 'アイテム'),
  addItem: phrase('Add an item', '添加道具', 'アイテムを追加'),
  itemsHint: phrase(
    'What the player can carry. Events give, need and take them.',
    '玩家可以携带的东西，由事件给予、要求和收回。',
    'プレイヤーが持てるものです。イベントで渡したり、条件にしたりします。',
  ),
  name: phrase('Name', '名称', '名前'),
  picture: phrase('Picture', '图案', '絵'),
  remove: (name: string): Phrase => phrase(`Remove ${name}`, `移除${name}`, `${name}を削除`),
  hidden: phrase('Hidden at first', '起初隐藏', '最初は隠れている'),
  walkable: phrase('Can be walked over', '可以踩过', '上を歩ける'),
  eventCount: (count: number): Phrase =>
    phrase(`${count} ${count === 1 ? 'event' : 'events'}`, `${count} 个事件`, `イベント ${count} 件`),

  events: phrase('Events', '事件', 'イベント'),
  eventsHint: phrase(
    'Examining the object runs the first event whose conditions hold.',
    '调查该物体时，会执行第一个满足条件的事件。',
    '調べると、条件を満たす最初のイベントが起きます。',
  ),
  event: (place: number): Phrase => phrase(`Event ${place}`, `事件 ${place}`, `イベント ${place}`),
  addEvent: phrase('Add an event', '添加事件', 'イベントを追加'),
  earlier: phrase('Move up', '上移', '上へ移動'),
  later: phrase('Move down', '下移', '下へ移動'),
  condition: phrase('Condition', '条件', '条件'),
  effect: phrase('Effect', '效果', '効果'),
  message: phrase('Message', '消息', 'メッセージ'),
  once: phrase('Only once', '仅一次', '一度だけ'),
  escape: phrase('The player escapes', '玩家逃脱', '脱出する'),
  lock: phrase('Code lock', '密码锁', '暗証番号'),
  ask: phrase('Message before a code is tried', '输入密码前的消息', '番号を試す前のメッセージ'),
  opened: phrase('Message for the right code', '密码正确时的消息', '番号が合ったときのメッセージ'),
  choose: phrase('Choose…', '选择…', '選ぶ…'),
  newName: phrase('New…', '新建…', '新規…'),
  typeName: phrase('Type a name', '输入名称', '名前を入力'),

  title: phrase('Title', '标题', 'タイトル'),
  intro: phrase('Introduction', '开场白', '導入'),
  language: phrase('Language', '语言', '言語'),
  languageHint: phrase(
    'The rules speak to the player in this language.',
    '规则会用这种语言与玩家对话。',
    'ルールからのメッセージはこの言語になります。',
  ),
  turnLimit: phrase('Turn limit', '回合上限', '手数の上限'),
  width: phrase('Width', '宽', '幅'),
  height: phrase('Height', '高', '高さ'),

  solver: phrase('Solver', '求解器', 'ソルバー'),
  solving: phrase('Looking for a way out…', '正在寻找出路…', '脱出方法を探しています…'),
  wayOut: phrase('Shortest way out', '最短路线', '最短の手順'),
  show: phrase('Show', '查看', '表示'),
};

export const LAYER_NAMES: Record<Layer, Phrase> = {
  A: phrase('Ground and walls', '地面和墙', '床と壁'),
  B: phrase('On the ground', '地面之上', '床の上'),
  C: phrase('Standing things', '立着的东西', '置きもの'),
  D: phrase('Over the character', '角色之上', 'キャラクターの手前'),
};

export const LIST_NAMES: Record<EventList, Phrase> = {
  needs: phrase('Has item', '持有道具', '持っている'),
  lacks: phrase('Lacks item', '没有道具', '持っていない'),
  if: phrase('Flag is on', '标记已开', 'フラグがオン'),
  unless: phrase('Flag is off', '标记未开', 'フラグがオフ'),
  give: phrase('Give item', '给予道具', 'アイテムを渡す'),
  take: phrase('Take item', '收回道具', 'アイテムを失う'),
  set: phrase('Turn flag on', '打开标记', 'フラグを立てる'),
  clear: phrase('Turn flag off', '关闭标记', 'フラグを下ろす'),
  show: phrase('Show object', '显示物体', '出現させる'),
  hide: phrase('Hide object', '隐藏物体', '消す'),
};

export const TILE_NAMES: Record<TileName, Phrase> = {
  wood: phrase('Wooden floor', '木地板', '板の床'),
  stone: phrase('Stone floor', '石板地', '石の床'),
  checker: phrase('Chequered floor', '方格地砖', '市松の床'),
  grass: phrase('Grass', '草地', '草地'),
  wall: phrase('Wall', '墙', '壁'),
  brick: phrase('Brick wall', '砖墙', 'レンガの壁'),
  water: phrase('Water', '水', '水'),
  'red carpet': phrase('Red carpet', '红地毯', '赤いじゅうたん'),
  'blue carpet': phrase('Blue carpet', '蓝地毯', '青いじゅうたん'),
  pillar: phrase('Pillar', '柱子', '柱'),
  crate: phrase('Crate', '木箱', '木箱'),
  window: phrase('Window', '窗户', '窓'),
  torch: phrase('Torch', '火把', 'たいまつ'),
  cobweb: phrase('Cobweb', '蛛网', 'クモの巣'),
};

/** Also the names that new objects and items get, in the room's language. */
export const OBJECT_NAMES: Record<ObjectArt, Phrase> = {
  sparkle: phrase('sparkle', '闪光', '光るもの'),
  door: phrase('door', '门', 'ドア'),
  painting: phrase('painting', '画', '絵画'),
  safe: phrase('safe', '保险箱', '金庫'),
  fireplace: phrase('fireplace', '壁炉', '暖炉'),
  clock: phrase('clock', '座钟', '時計'),
  bookshelf: phrase('bookshelf', '书架', '本棚'),
  desk: phrase('desk', '书桌', '机'),
  lamp: phrase('lamp', '油灯', 'ランプ'),
  cat: phrase('sleeping cat', '睡着的猫', '眠る猫'),
  'cat awake': phrase('cat', '猫', '猫'),
  armchair: phrase('armchair', '扶手椅', '安楽椅子'),
  cupboard: phrase('cupboard', '橱柜', '戸棚'),
  plant: phrase('plant', '盆栽', '植木鉢'),
  globe: phrase('globe', '地球仪', '地球儀'),
  chest: phrase('chest', '宝箱', '宝箱'),
  barrel: phrase('barrel', '木桶', '樽'),
  sack: phrase('sack', '麻袋', '麻袋'),
  bed: phrase('bed', '床', 'ベッド'),
  mirror: phrase('mirror', '镜子', '鏡'),
  lever: phrase('lever', '拉杆', 'レバー'),
  hatch: phrase('hatch', '活板门', '床の扉'),
};

export const ITEM_NAMES: Record<ItemArt, Phrase> = {
  pouch: phrase('pouch', '小袋', '小袋'),
  key: phrase('key', '钥匙', '鍵'),
  'iron key': phrase('iron key', '铁钥匙', '鉄の鍵'),
  fish: phrase('fish', '鱼', '魚'),
  crank: phrase('crank', '摇柄', 'ねじ巻き'),
  can: phrase('watering can', '洒水壶', 'じょうろ'),
  letter: phrase('letter', '信', '手紙'),
  crowbar: phrase('crowbar', '撬棍', 'バール'),
  book: phrase('book', '书', '本'),
  gem: phrase('gem', '宝石', '宝石'),
};
