import { FilePlus2, Redo2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { freeName, setAttribute, setFile, takenPaths } from '../../../shared/flow/edit.ts';
import { fold } from '../../../shared/flow/paths.ts';
import type { Flow } from '../../../shared/flow/types.ts';
import type { RoomInput } from '../../../shared/games/escape/room-file.ts';
import { fromPlain } from '../../../shared/python/plain.ts';
import { isDict, withKey, type Dict } from '../../../shared/python/value.ts';
import { edit, redo, undo, useDraft } from '../../app/draft.ts';
import { Button, IconButton, Select, useLanguage, useText, type Option } from '../../ui/index.ts';
import { blankRoom } from './edits.ts';
import { messages } from './messages.ts';
import { playerOf, setPlayer } from './player.tsx';

function roomFiles({ files }: Flow): Option<string>[] {
  return [...files].flatMap(([path, value]) => {
    if (!isDict(value) || !value.has('layers') || !value.has('events')) return [];
    const title = value.get('title');
    return [{ value: path, label: title && typeof title === 'string' ? `${title} · ${path}` : path }];
  });
}

function playRoom(flow: Flow, { node, name }: RoomInput, path: string): Flow {
  return setAttribute(flow, node.key, 'input', withKey(node.attributes.get('input') as Dict, name, path));
}

/** Chooses the room that the game starts with, and who plays it. */
export function RoomBar({
  path,
  input,
}: {
  readonly path: string;
  readonly input: RoomInput | undefined;
}): ReactNode {
  const t = useText();
  const language = useLanguage();
  const { flow, past, future } = useDraft();
  const player = playerOf(flow);
  const addRoom = (now: Flow): Flow => {
    const taken = new Set(takenPaths(now).map(fold));
    const file = `${freeName('rooms/room', (name) => taken.has(`${name}.json`))}.json`;
    return playRoom(setFile(now, file, fromPlain(blankRoom(language))), input!, file);
  };
  return (
    <div className="room-bar">
      {input ? (
        <>
          <label className="row">
            {t(messages.roomInPlay)}
            <Select
              aria-label={t(messages.roomInPlay)}
              value={path}
              options={roomFiles(flow)}
              onChange={(file) => edit((now) => playRoom(now, input, file))}
            />
          </label>
          <Button icon={FilePlus2} onClick={() => edit(addRoom)}>
            {t(messages.newRoom)}
          </Button>
        </>
      ) : (
        <code>{path}</code>
      )}
      {player && (
        <label className="row">
          {t(messages.player)}
          <Select
            aria-label={t(messages.player)}
            value={player}
            options={(['model', 'person'] as const).map((value) => ({ value, label: t(messages[value]) }))}
            onChange={setPlayer}
          />
        </label>
      )}
      <div className="row room-history">
        <IconButton icon={Undo2} label={t(messages.undo)} disabled={past.length === 0} onClick={undo} />
        <IconButton icon={Redo2} label={t(messages.redo)} disabled={future.length === 0} onClick={redo} />
      </div>
    </div>
  );
}
