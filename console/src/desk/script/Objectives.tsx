import { CircleCheck, CircleDashed, CircleX, Clock, type LucideIcon } from "lucide-react";
import { Section } from "../../controls/Section";
import type { Objective, Standing } from "../../generated/protocol";
import { useRun } from "../../link/run";
import { mmss } from "../../wording";

const STANDINGS: Record<Standing, [LucideIcon, string]> = {
  "not begun": [CircleDashed, "Not begun"],
  open: [Clock, "Open"],
  met: [CircleCheck, "Met"],
  missed: [CircleX, "Missed"],
};

function points(objectives: Objective[]): number {
  return Number(objectives.reduce((sum, own) => sum + own.points, 0).toFixed(2));
}

export function Objectives() {
  const objectives = useRun((run) => run.desk?.objectives) ?? [];
  if (objectives.length === 0) return null;
  const won = points(objectives.filter((own) => own.standing === "met"));
  return (
    <Section title="Objectives" aside={<span className="muted">{`${won} of ${points(objectives)} points`}</span>}>
      <ul className="objectives">
        {objectives.map(({ name, standing, met_at_s }) => {
          const [Icon, words] = STANDINGS[standing];
          return (
            <li key={name} data-standing={standing}>
              <Icon />
              <p>
                {name} <small>{met_at_s === null ? words : `${words} at ${mmss(met_at_s)}`}</small>
              </p>
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
