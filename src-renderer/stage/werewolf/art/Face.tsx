import { memo, type ReactNode } from 'react';
import { HAIR, HATS, PORTRAITS, WHISKERS, type Portrait } from './portraits.ts';
import './face.css';

const INK = '#2c2733';
const SHOULDERS = 'M8 66c1-11 10-16 24-16s23 5 24 16z';
const CLOSED_EYES = 'M23.5 33q2.5 2 5 0M35.5 33q2.5 2 5 0';

function Villager({ portrait, dead }: { readonly portrait: Portrait; readonly dead: boolean }): ReactNode {
  const { skin, tint, hue, hat, whiskers, glasses } = portrait;
  const hair = HAIR[portrait.hair];
  return (
    <>
      <rect width="64" height="64" fill={`hsl(${hue} 55% 84%)`} />
      {'back' in hair && <path d={hair.back} fill={tint} />}
      <path d={SHOULDERS} fill={`hsl(${hue} 42% 42%)`} />
      <path d="M27 44h10v7l-5 5-5-5z" fill={skin} />
      <path d="M27 44h10v6H27z" fill={INK} opacity=".14" />
      <path d="M15 34a3 3.5 0 1 1 6 0 3 3.5 0 1 1-6 0M43 34a3 3.5 0 1 1 6 0 3 3.5 0 1 1-6 0" fill={skin} />
      <ellipse cx="32" cy="31.5" rx="14.5" ry="16" fill={skin} />
      <path d="M20.5 38a2.8 2 0 1 1 0 .1M38 38a2.8 2 0 1 1 0 .1" fill="#e2574c" opacity=".22" />
      {whiskers && <path d={WHISKERS[whiskers]} fill={tint} />}
      <g fill="none" stroke={INK} strokeWidth="1.4" strokeLinecap="round">
        {dead ? <path d={CLOSED_EYES} /> : <path d="M26 32.4v1.2M38 32.4v1.2" strokeWidth="3.2" />}
        <path d={dead ? 'M29.5 42.5h5' : 'M28.5 41.5q3.5 3 7 0'} stroke={whiskers === 'beard' ? skin : INK} />
        <path d="M31 37.5q1 .8 2 0" opacity=".35" />
        {glasses && (
          <path
            d="M21.5 33a4.5 4.5 0 1 1 9 0 4.5 4.5 0 1 1-9 0M33.5 33a4.5 4.5 0 1 1 9 0 4.5 4.5 0 1 1-9 0M30.5 32.5h3"
            strokeWidth="1.1"
          />
        )}
      </g>
      <path d={hair.front} fill={tint} />
      {hat && <path d={HATS[hat]} fill={hat === 'straw' ? '#e0b45c' : `hsl(${hue} 42% 32%)`} />}
    </>
  );
}

/** The wolf keeps the villager's clothes. */
function Wolf({ hue, dead }: { readonly hue: number; readonly dead: boolean }): ReactNode {
  return (
    <>
      <rect width="64" height="64" fill="#6d2433" />
      <path d={SHOULDERS} fill={`hsl(${hue} 42% 42%)`} />
      <path d="M15 7l12 10h10L49 7l1 20 5 11-6 1 2 5-9 3-10 8-10-8-9-3 2-5-6-1 5-11z" fill="#7d8194" />
      <path d="M17.5 13l6 6-6 4zM46.5 13l-6 6 6 4z" fill="#44465a" />
      <path d="M32 27l4 9 10 3-5 7-9 8-9-8-5-7 10-3z" fill="#e4e3ea" />
      {dead ? (
        <path d={CLOSED_EYES} fill="none" stroke={INK} strokeWidth="1.5" transform="translate(0 -2)" />
      ) : (
        <>
          <path d="M20 28l9 4c-4 3-9 1-9-4zM44 28l-9 4c4 3 9 1 9-4z" fill="#ffd34d" />
          <path d="M25 30.5v2.3M39 30.5v2.3" stroke={INK} strokeWidth="1.8" />
        </>
      )}
      <path d="M28 39h8l-4 5z" fill={INK} stroke={INK} strokeLinejoin="round" strokeWidth="1.5" />
      <path d="M26 46q6 3.5 12 0" fill="none" stroke={INK} strokeWidth="1.3" strokeLinecap="round" />
    </>
  );
}

export interface FaceProps {
  /** Counted from 1. */
  readonly face: number;
  readonly dead?: boolean;
  readonly wolf?: boolean;
}

export const Face = memo(function Face({ face, dead = false, wolf = false }: FaceProps): ReactNode {
  const portrait = PORTRAITS[face - 1] ?? (PORTRAITS[0] as Portrait);
  return (
    <svg className="village-face" viewBox="0 0 64 64" data-dead={dead || undefined} aria-hidden>
      {wolf ? <Wolf hue={portrait.hue} dead={dead} /> : <Villager portrait={portrait} dead={dead} />}
    </svg>
  );
});
