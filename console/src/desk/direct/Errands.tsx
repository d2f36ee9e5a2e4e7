// Starts a fire, locks a door or adds someone, wherever the trainer then points.

import { Flame, Lock, UserPlus } from "lucide-react";
import { useRun } from "../../link/run";
import { Picker } from "../../viewing/Picker";
import { type Errand, useLayout } from "../layout";
import { create, setFlag, useHasFire } from "./deeds";
import { KindSelect, useKindToAdd } from "./KindSelect";

const begin = (errand: Errand) => () => useLayout.setState({ errand, showsGraph: false });
const end = () => useLayout.setState({ errand: null });

export function ErrandButtons() {
  const isLive = useRun((run) => run.clock?.is_live);
  const hasGates = useRun((run) => Boolean(run.plan?.gates.length));
  const hasFire = useHasFire();
  return (
    <fieldset className="errands" aria-label="Change the world" disabled={!isLive}>
      {hasFire && (
        <button type="button" onClick={begin("fire")}>
          <Flame />
          Start a fire
        </button>
      )}
      {hasGates && (
        <button type="button" onClick={begin("lock")}>
          <Lock />
          Lock a door
        </button>
      )}
      <button type="button" onClick={begin("add")}>
        <UserPlus />
        Add someone
      </button>
    </fieldset>
  );
}

export function ErrandPicker({ errand }: { errand: Errand }) {
  const [kind, setKind] = useKindToAdd();
  const doing = (deed: (id: number) => unknown) => ({
    onCancel: end,
    onPick: (id: number) => {
      end();
      deed(id);
    },
  });
  if (errand === "lock") {
    return <Picker prompt="Lock which door?" kind="Gate" {...doing((id) => setFlag(id, "locked", true))} />;
  }
  if (errand === "fire") {
    return <Picker prompt="Start a fire where?" kind="Room" {...doing((id) => create("Fire", id))} />;
  }
  return (
    <Picker prompt="Add whom, and where?" kind="Place" {...doing((id) => create(kind, id))}>
      <KindSelect value={kind} onChange={({ target }) => setKind(target.value)} />
    </Picker>
  );
}
