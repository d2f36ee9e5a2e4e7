// What the trainer must not overlook: warnings, a viewpoint that is not the truth, and the outcome.

import { Eye, TriangleAlert, X } from "lucide-react";
import { useState } from "react";
import { IconButton } from "../controls/IconButton";
import { useRun } from "../link/run";
import { OutcomeBanner } from "../viewing/Proscenium";
import { capitalised } from "../wording";
import { DebriefLink } from "./links/DebriefLink";
import { lookBy, TRUTH, useViewpoint } from "./viewpoint";

function Warnings() {
  const warnings = useRun((run) => run.desk?.warnings) ?? [];
  const [read, setRead] = useState<string[]>([]);
  return [...new Set(warnings)]
    .filter((own) => !read.includes(own))
    .map((warning) => (
      <div key={warning} className="banner warning is-caution" role="alert">
        <TriangleAlert />
        <p>{capitalised(warning)}</p>
        <IconButton icon={X} label="Dismiss the warning" onClick={() => setRead([...read, warning])} />
      </div>
    ));
}

export function Banners() {
  const { viewpoint, name } = useViewpoint();
  return (
    <>
      <Warnings />
      {viewpoint.type !== "truth" && (
        <div className="banner is-accent" role="status">
          <Eye />
          <strong>{viewpoint.type === "actor" ? `Only what ${name} knows` : "Only what the projector shows"}</strong>
          <button type="button" className="small" onClick={() => lookBy(TRUTH)}>
            Back to the truth
          </button>
        </div>
      )}
      <OutcomeBanner>
        <DebriefLink className="small">Open the debrief</DebriefLink>
      </OutcomeBanner>
    </>
  );
}
