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

function noticeOf(dir) {
  const { name, version, license, repository } = JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8'));
  const files = readdirSync(dir).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled but has no licence file to pass on.`);
  const source = repository?.url ?? repository;
  const heading = [`${name} ${version} (${license})`, source && `Source: ${source}`]
    .filter(Boolean)
    .join('\n');
  return [heading, ...files.map((file) => readFileSync(join(dir, file), 'utf8').trim())].join('\n\n');
}

export function notices(metafiles) {
  const entries = [...new Set(bundledPackages(metafiles).map(noticeOf))].sort();
  return `${['Playgraph includes the following software, under these terms.', ...entries].join(`\n\n${'-'.repeat(79)}\n\n`)}\n`;
}
