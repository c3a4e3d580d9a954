import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Proof as Reported } from '../../../contract.ts';
import { isWebAddress } from '../../dom/from-markdown.ts';

export const Verdict = ({ good, children }: { good: boolean; children: ReactNode }) => (
  <li className="verdict" data-good={good}>
    {good ? <Check role="img" aria-label="Met" /> : <X role="img" aria-label="Not met" />}
    <div dir="auto">{children}</div>
  </li>
);

export function Links({ links }: { links: string[] }) {
  return (
    <ul className="links">
      {[...new Set(links)].map((link) => (
        <li key={link}>
          {isWebAddress(link) ? (
            <a href={link} target="_blank" rel="noopener noreferrer">
              {link}
            </a>
          ) : (
            link
          )}
        </li>
      ))}
    </ul>
  );
}

/** The checks and links that came with a summary. Failures come first. */
export function Evidence({ checks = [], links = [], base }: Pick<Reported, 'checks' | 'links' | 'base'>) {
  const sorted = [...checks.entries()].sort(([, a], [, b]) => Number(a.passed) - Number(b.passed));
  return (
    <>
      {checks.length > 0 && (
        <ul className="checks" aria-label="Checks">
          {sorted.map(([index, { name, passed }]) => (
            <Verdict key={index} good={passed}>
              {name}
            </Verdict>
          ))}
        </ul>
      )}
      {links.length > 0 && <Links links={links} />}
      {base && (
        <p className="muted">
          Started from <bdi>{base}</bdi>
        </p>
      )}
    </>
  );
}
