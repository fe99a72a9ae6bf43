// Gets llama-server and a model into .cache/real-model, once.
import { spawnSync } from 'node:child_process';
import { createWriteStream, existsSync, mkdirSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';

export const CACHE = fileURLToPath(new URL('../../.cache/real-model', import.meta.url));

const CONVERTER = fileURLToPath(new URL('to_gguf.py', import.meta.url));
const MODEL_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors'];
const WINDOWS = process.platform === 'win32';

function isInstalled(command) {
  return spawnSync(command, ['--version']).status === 0;
}

function run(command, ...args) {
  if (spawnSync(command, args, { stdio: 'inherit' }).status !== 0) throw new Error(`${command} failed.`);
}

export function findServer() {
  const prefix = join(CACHE, 'llama');
  const own = join(prefix, WINDOWS ? 'Library/bin/llama-server.exe' : 'bin/llama-server');
  if (existsSync(own)) return own;
  if (isInstalled('llama-server')) return 'llama-server';
  const conda = ['micromamba', 'mamba', 'conda'].find(isInstalled);
  if (!conda)
    throw new Error('Put llama-server on the PATH, or install micromamba so that it can be fetched.');
  const build = process.platform === 'darwin' ? 'llama.cpp' : 'llama.cpp=*=cpu*';
  run(
    conda,
    'create',
    '--yes',
    '--quiet',
    '--prefix',
    prefix,
    '--override-channels',
    '-c',
    'conda-forge',
    build,
  );
  return own;
}

async function download(repository, name, folder) {
  const path = join(folder, name);
  if (existsSync(path)) return;
  console.log(`Downloading ${repository}/${name}`);
  const response = await fetch(`https://huggingface.co/${repository}/resolve/main/${name}`);
  if (!response.ok) throw new Error(`Hugging Face answered ${response.status} for ${repository}/${name}.`);
  await pipeline(response.body, createWriteStream(`${path}.part`));
  renameSync(`${path}.part`, path);
}

/** The GGUF file of a SmolLM2 model on Hugging Face. */
export async function findModel(repository) {
  const folder = join(CACHE, basename(repository));
  const gguf = `${folder}.gguf`;
  if (existsSync(gguf)) return gguf;
  const python = ['python3', 'python'].find(isInstalled);
  if (!python)
    throw new Error('Converting the model needs Python 3. Install it, or pass a file with --gguf.');
  mkdirSync(folder, { recursive: true });
  for (const name of MODEL_FILES) await download(repository, name, folder);

  console.log('Converting to GGUF');
  const venv = join(CACHE, 'venv');
  const ownPython = join(venv, WINDOWS ? 'Scripts/python.exe' : 'bin/python');
  run(python, '-m', 'venv', venv);
  run(ownPython, '-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', 'gguf');
  run(ownPython, CONVERTER, folder, `${gguf}.part`);
  renameSync(`${gguf}.part`, gguf);
  return gguf;
}
