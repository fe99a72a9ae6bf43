import { Cloud, Server } from 'lucide-react';
import type { ReactNode } from 'react';
import { PRESET_IDS, type PresetId, PRESETS } from '../../shared/models/presets.ts';
import { Section, useText } from '../ui/index.ts';
import { messages } from './messages.ts';

const GROUPS = [
  { title: messages.services, Icon: Cloud, ids: PRESET_IDS.filter((id) => PRESETS[id].keyVariable) },
  { title: messages.ownServers, Icon: Server, ids: PRESET_IDS.filter((id) => !PRESETS[id].keyVariable) },
];

export function PresetPicker({
  onPick,
}: {
  readonly onPick: (id: PresetId, name: string) => void;
}): ReactNode {
  const t = useText();
  return (
    <Section title={t(messages.connect)}>
      {GROUPS.map(({ title, Icon, ids }) => (
        <div key={title.en} className="models-presets" role="group" aria-label={t(title)}>
          <p className="row muted">
            <Icon size={14} aria-hidden />
            {t(title)}
          </p>
          {ids.map((id) => {
            const { name = t(messages.custom), baseUrl } = PRESETS[id];
            return (
              <button key={id} type="button" onClick={() => onPick(id, name)}>
                <strong>{name}</strong>
                <small>{baseUrl ? new URL(baseUrl).host : t(messages.anyEndpoint)}</small>
              </button>
            );
          })}
        </div>
      ))}
    </Section>
  );
}
