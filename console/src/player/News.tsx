// What the character has lately perceived, been told and done, the latest first.

import { Section } from "../controls/Section";
import { useRun } from "../link/run";
import { capitalised, mmss } from "../wording";

export function News() {
  const news = useRun((run) => run.part?.news) ?? [];
  const lines = new Map(news.map((line) => [`${line.time_s} ${line.text}`, line]));
  return (
    <Section title="News">
      {lines.size === 0 && <p className="muted">What you see and hear will be listed here.</p>}
      <ol className="news" aria-live="polite">
        {[...lines].reverse().map(([key, line]) => (
          <li key={key}>
            <time className="muted">{mmss(line.time_s)}</time>
            {capitalised(line.text)}
          </li>
        ))}
      </ol>
    </Section>
  );
}
