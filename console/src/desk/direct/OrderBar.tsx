// Where the trainer types an order to someone, or a direction such as a scene has.

import "./direct.css";
import { SendHorizontal } from "lucide-react";
import { type FormEvent, useEffect, useState } from "react";
import { confirm } from "../../controls/notify";
import { Segments } from "../../controls/Segments";
import type { Reply } from "../../generated/protocol";
import { send } from "../../link/link";
import { useAnswer } from "../../link/pace";
import { useRun } from "../../link/run";
import { useView } from "../../stage/view";
import { CompletingField } from "./CompletingField";
import { Understanding } from "./Understanding";
import { Whom } from "./Whom";

const PLACEHOLDERS = { order: "Type an order, in plain English", direction: "Such as: make every Door open" };

export function OrderBar({ isHidden }: { isHidden: boolean }) {
  const [mode, setMode] = useState<"order" | "direction">("order");
  const [whom, setWhom] = useState("");
  const [text, setText] = useState("");
  const [isTyping, setIsTyping] = useState(false);
  const [refusal, setRefusal] = useState<Reply | null>(null);

  const selected = useView((view) => view.selected);
  const name = useRun((run) => run.cast.get(selected ?? -1)?.name);
  useEffect(() => {
    if (name) setWhom(name);
  }, [name]);

  const isAsking = mode === "order" && isTyping;
  const offered = useAnswer(isAsking ? { type: "complete", whom, text } : null);
  const understood = useAnswer(isAsking && text.trim() ? { type: "understand", whom, text } : null);
  const completions = offered.reply?.type === "completions" ? offered.reply.completions : [];

  const change = (next: string) => {
    setText(next);
    setRefusal(null);
    setIsTyping(true);
  };
  const give = async (event: FormEvent) => {
    event.preventDefault();
    if (!text.trim()) return;
    const reply = await send(mode === "order" ? { type: "order", whom, text } : { type: "direct", line: text });
    setIsTyping(reply.type === "error");
    if (reply.type === "error") return setRefusal(reply);
    setText((now) => (now === text ? "" : now));
    confirm(reply.type === "understood" ? `Order given: ${reply.english}` : `Directed: ${text}`);
  };

  return (
    <form className="order-bar row" aria-label="Orders" hidden={isHidden} onSubmit={give}>
      <Segments
        label="What to give"
        chosen={mode}
        onChoose={setMode}
        segments={[
          { value: "order", text: "Order", hint: "Tell someone what to do" },
          { value: "direction", text: "Direction", hint: "Change the world, with a line such as a scene has" },
        ]}
      />
      {mode === "order" && <Whom whom={whom} onChange={setWhom} />}
      <CompletingField
        label={mode === "order" ? "Order" : "Direction"}
        placeholder={PLACEHOLDERS[mode]}
        text={text}
        completions={completions}
        isStale={offered.isStale}
        isOpen={isTyping}
        onChange={change}
        onOpen={setIsTyping}
      >
        <Understanding reply={refusal ?? understood.reply} isRefused={refusal !== null} />
      </CompletingField>
      <button type="submit" className="primary" onMouseDown={(event) => isTyping && event.preventDefault()}>
        <SendHorizontal />
        Give
      </button>
    </form>
  );
}
