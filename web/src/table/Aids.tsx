import type { Connection } from "../net/useConnection";
import { Tool } from "../ui/Bar";
import type { Update } from "../wire";

interface Props extends Pick<Connection, "send" | "unanswered"> {
  update: Update;
  mine: boolean;
  onAsk(): void;
  /** For a hint that the other players have yet to allow. */
  onAskOthers(): void;
}

export function Aids({ update, send, unanswered, mine, onAsk, onAskOthers }: Props) {
  const { revision, seats, view, thrower } = update;
  function ask() {
    if (!seats[view.to_move ?? -1]?.may_hint) return onAskOthers();
    onAsk();
    send({ type: "hint", revision });
  }
  return (
    <>
      <Tool
        icon="undo"
        label="Undo"
        idle={!update.may_undo}
        onClick={() => send({ type: "undo", revision })}
      />
      <Tool
        icon="hint"
        label="Hint"
        idle={!mine || thrower !== null}
        busy={unanswered?.type === "hint"}
        onClick={ask}
      />
    </>
  );
}
