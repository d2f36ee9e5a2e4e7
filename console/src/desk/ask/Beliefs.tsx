// What an actor believes, and how it came to.

import { useState } from "react";
import { Rows } from "../../controls/Rows";
import { Search } from "../../controls/Search";
import type { Belief } from "../../generated/protocol";
import { capitalised, matches } from "../../wording";

export function BeliefLine({ belief: { text, how } }: { belief: Belief }) {
  return (
    <p className="belief">
      {capitalised(text)} {how && <span className="muted">({how})</span>}
    </p>
  );
}

export function Beliefs({ beliefs }: { beliefs: Belief[] }) {
  const [sought, setSought] = useState("");
  const found = beliefs.filter((own) => matches(own.text, sought));
  return (
    <div className="rows-with-tools">
      <Search label="Search their beliefs" value={sought} onSeek={setSought} />
      {found.length === 0 && <p className="muted">{sought ? "Nothing matches." : "Nothing new since the start."}</p>}
      <Rows label="Beliefs" items={found}>
        {(belief) => <BeliefLine belief={belief} />}
      </Rows>
    </div>
  );
}
