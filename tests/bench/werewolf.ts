// Whole games through the template's graph, the rules and bots alone, and each side's bots against random players.
import { playGraph, TEMPLATE } from '../shared/games/werewolf/graph.ts';
import { bot, playOut, randomPlayer, sides, village, villageRate } from '../shared/games/werewolf/support.ts';

const GRAPH_GAMES = 1000;
const GRAPH_TARGET_SECONDS = 30;

/**
 * A stated baseline, not run here: AIWolf 0.2's server with its sample agents, in process, on OpenJDK 17, warmed up.
 * Its agents are other than our bots, so moves a second compare better; moves a game are the mean of ten of its logs.
 */
const OFFICIAL = [
  { players: 5, gamesPerSecond: 6369, movesPerGame: 50.2, villageWins: 0.55, games: 20_000 },
  { players: 9, gamesPerSecond: 1330, movesPerGame: 152.4, villageWins: 0.32, games: 5000 },
  { players: 15, gamesPerSecond: 229, movesPerGame: 415.1, villageWins: 0.23, games: 1500 },
];

async function cpuSeconds(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

async function wholeGraph(): Promise<void> {
  let steps = 0;
  const seconds = await cpuSeconds(async () => {
    for (let seed = 0; seed < GRAPH_GAMES; seed++) {
      const { status, snapshot } = await playGraph(TEMPLATE, seed);
      if (status !== 'finished') throw new Error(`Seed ${seed} ended as ${status}.`);
      steps += snapshot.step;
    }
  });
  console.log(
    `${GRAPH_GAMES} rehearsed five-player games through the whole graph: ${seconds.toFixed(1)} CPU seconds ` +
      `(target: under ${GRAPH_TARGET_SECONDS}), ${Math.round(steps / GRAPH_GAMES)} steps a game.`,
  );
  if (seconds >= GRAPH_TARGET_SECONDS) process.exitCode = 1;
}

async function rulesAlone(): Promise<void> {
  const rows = [];
  for (const { players, games, ...official } of OFFICIAL) {
    const setup = village(players);
    villageRate(players, games / 5, bot);
    let [moves, wins] = [0, 0];
    const seconds = await cpuSeconds(() => {
      for (let seed = 0; seed < games; seed++) {
        if (playOut(setup, seed, bot, () => moves++).match.winner === 'VILLAGER') wins++;
      }
    });
    rows.push({
      players,
      'games/s': Math.round(games / seconds),
      'official games/s': official.gamesPerSecond,
      'moves/s': Math.round(moves / seconds),
      'official moves/s': Math.round(official.gamesPerSecond * official.movesPerGame),
      'village wins': percent(wins / games),
      'official village wins': percent(official.villageWins),
    });
  }
  console.log('\nRules and bots alone, per CPU second, warmed up:');
  console.table(rows);
}

function strength(): void {
  console.log('\nWin rates of each side against random players, over 2,000 games each:');
  console.table(
    OFFICIAL.map(({ players }) => {
      const chance = villageRate(players, 2000, randomPlayer);
      return {
        players,
        'random village': percent(chance),
        'bot village': percent(villageRate(players, 2000, sides({ VILLAGER: bot, WEREWOLF: randomPlayer }))),
        'random werewolves': percent(1 - chance),
        'bot werewolves': percent(
          1 - villageRate(players, 2000, sides({ VILLAGER: randomPlayer, WEREWOLF: bot })),
        ),
      };
    }),
  );
}

const parts = { graph: wholeGraph, rules: rulesAlone, strength };
for (const [name, run] of Object.entries(parts)) if ((process.argv[2] ?? name) === name) await run();
