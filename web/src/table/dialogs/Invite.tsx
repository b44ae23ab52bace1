// The links to a table: the invitation, the player's own, and one for each who shares their screen.

import { useState } from "preact/hooks";
import { link } from "../../app/routes";
import { PrivateLink } from "../../player/PrivateLink";
import type { TableProps } from "../props";
import { Share } from "./Share";

export function Invite({ id }: { id: string }) {
  return <Share fragment={link("join", id)} />;
}

export function OtherDevice({
  id,
  update,
  connection,
}: Pick<TableProps, "id" | "update" | "connection">) {
  const { own, seats } = update;
  const [isShared] = useState(own.length > 1);
  if (!isShared) {
    return (
      <div class="dialog-body">
        <PrivateLink />
      </div>
    );
  }
  // Once its seat has moved, the link must not stay on this screen for the others to take.
  const seatKey = own.includes(connection.seatKey?.seat ?? -1) ? connection.seatKey : null;
  if (own.length < 2) return <p class="dialog-body">That seat is on the other device now.</p>;
  return (
    <div class="dialog-body">
      <p>Whoever opens a seat’s link takes that seat. It replaces any earlier link.</p>
      <div class="menu">
        {own.map((seat) => (
          <button
            key={seat}
            type="button"
            class={seat === seatKey?.seat ? "button primary" : "button"}
            onClick={() => connection.send({ type: "key", seat })}
          >
            Move {seats[seat]?.name}
          </button>
        ))}
      </div>
      {seatKey && connection.unanswered?.type !== "key" && (
        <Share fragment={link("seat", id, seatKey.key)} />
      )}
    </div>
  );
}
