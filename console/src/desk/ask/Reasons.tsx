// An explanation: one sentence, and the chain that leads to it, with what each link rested on.

import { FileCode } from "lucide-react";
import { keyed } from "../../controls/keyed";
import { Section } from "../../controls/Section";
import type { Explanation, Source } from "../../generated/protocol";
import { capitalised } from "../../wording";
import { useLayout } from "../layout";
import { BeliefLine } from "./Beliefs";

/** Deeper links are indented no further, so that they keep room for their words. */
const DEEPEST = 5;

function SourceLink({ source }: { source: Source }) {
  if (source.line === 0) return <p className="muted">From {source.file}</p>;
  return (
    <button type="button" className="source-link" title={source.text} onClick={() => useLayout.setState({ source })}>
      <FileCode />
      {source.file}:{source.line}
    </button>
  );
}

export function Reasons({ explanation: { summary, links }, title }: { explanation: Explanation; title: string }) {
  return (
    <>
      <p className="summary">{summary}</p>
      {links.length > 0 && (
        <Section title={title}>
          <ol className="reasons">
            {keyed(links, (own) => own.text).map(([key, { depth, text, source, beliefs }]) => (
              <li key={key} style={{ marginLeft: `${0.55 * Math.min(depth, DEEPEST)}rem` }}>
                <p>{capitalised(text)}</p>
                {keyed(beliefs, (own) => own.text).map(([own, belief]) => (
                  <BeliefLine key={own} belief={belief} />
                ))}
                {source && <SourceLink source={source} />}
              </li>
            ))}
          </ol>
        </Section>
      )}
    </>
  );
}
