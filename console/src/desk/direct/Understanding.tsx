// How an order is understood, before it is given.

import { CircleCheck, CircleEllipsis, TriangleAlert } from "lucide-react";
import { Refusal } from "../../controls/Notices";
import type { Reply } from "../../generated/protocol";
import { capitalised } from "../../wording";

/** An order that is half typed cannot be read either, so that is no error until it is given. */
export function Understanding({ reply, isRefused }: { reply: Reply | null; isRefused: boolean }) {
  if (reply?.type === "error" && isRefused) return <Refusal {...reply} />;
  if (reply?.type === "error") {
    return (
      <div className="understanding muted" role="status">
        <CircleEllipsis />
        <p>Not understood yet: {reply.message}</p>
      </div>
    );
  }
  if (reply?.type !== "understood") return null;
  return (
    <div className="understanding is-safe" role="status">
      <CircleCheck />
      <div>
        <strong>Understood as</strong>
        <p className="understanding-english">{reply.english}</p>
        {reply.warnings.map((warning) => (
          <p key={warning} className="row is-caution">
            <TriangleAlert />
            {capitalised(warning)}
          </p>
        ))}
      </div>
    </div>
  );
}
