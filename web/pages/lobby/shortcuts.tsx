import type { JSX } from 'preact';
import type { SiteInfo } from '../../../core/api/site.ts';
import { addressOf } from '../../ui/address.ts';
import { optionsText } from '../../ui/scores/score-format.ts';
import { useTitles } from '../../ui/titles.ts';

function Shortcut({ href, title, text }: Record<'href' | 'title' | 'text', string>): JSX.Element {
  return (
    <a class="shortcut" href={href}>
      <strong>
        <bdi>{title}</bdi>
      </strong>
      <span>{text}</span>
    </a>
  );
}

/** The games that this site offers in one click. */
export function Shortcuts({ site: { quickPlay, daily, featured } }: { site: SiteInfo }): JSX.Element | null {
  const titleOf = useTitles(featured);
  if (!quickPlay && !daily && featured.length === 0) return null;
  return (
    <nav class="shortcuts" aria-label="Play now">
      {quickPlay && (
        <Shortcut href={addressOf({ screen: 'quick' })} title="Quick play" text="Meet someone of your level" />
      )}
      {daily && (
        <Shortcut href={addressOf({ screen: 'daily' })} title="Daily challenge" text="One game for everyone today" />
      )}
      {featured.map((v) => (
        <Shortcut
          key={v}
          href={addressOf({ v })}
          title={titleOf(v)}
          text={['Featured', optionsText({ variant: v })].filter(Boolean).join(' · ')}
        />
      ))}
    </nav>
  );
}
