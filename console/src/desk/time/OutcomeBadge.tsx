import { Check, X } from "lucide-react";
import type { Outcome } from "../../generated/protocol";

export function OutcomeBadge({ outcome }: { outcome: Outcome | null }) {
  if (!outcome) return null;
  const isSuccess = outcome === "success";
  return (
    <span className={`badge ${isSuccess ? "is-safe" : "is-danger"}`}>
      {isSuccess ? <Check /> : <X />}
      {isSuccess ? "Success" : "Failure"}
    </span>
  );
}
