import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The folders of the packages that left code in a bundle, from esbuild's metafiles. */
function bundledPackages(metafiles) {
  const inputs = metafiles.flatMap(({ outputs }) =>
    Object.values(outputs).flatMap((output) => Object.entries(output.inputs)),
  );
  const used = inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0);
  return [...new Set(used.flatMap(([path]) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []))];
}

/** For a package that has no licence file: the notice at the top of its code. */
function headerOf(dir, main) {
  const header = /\/\*[^]*?\*\//.exec(readFileSync(join(dir, main ?? 'index.js'), 'utf8'))?.[0];
  if (!/copyright/i.test(header)) throw new Error(`${dir} is bundled, but has no licence to pass on.`);
  return header;
}

function noticeOf(dir) {
  const { name, version, license, repository, main } = JSON.parse(
    readFileSync(join(dir, 'package.json'), 'utf8'),
  );
  const files = readdirSync(dir).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  const source = repository?.url ?? repository;
  const heading = [`${name} ${version} (${license})`, source && `Source: ${source}`]
    .filter(Boolean)
    .join('\n');
  const terms = files.map((file) => readFileSync(join(dir, file), 'utf8').trim());
  return [heading, ...(terms.length > 0 ? terms : [headerOf(dir, main)])].join('\n\n');
}

export function notices(metafiles) {
  const entries = [...new Set(bundledPackages(metafiles).map(noticeOf))].sort();
  return `${['Playgraph includes the following software, under these terms.', ...entries].join(`\n\n${'-'.repeat(79)}\n\n`)}\n`;
}
