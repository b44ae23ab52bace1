// The links to a table: the invitation, and each seat's private one.

import { useEffect } from "preact/hooks";
import { link } from "../../app/routes";
import type { TableProps } from "../props";
import { Share } from "./Share";

export function Invite({ id }: { id: string }) {
  return <Share fragment={link("join", id)} />;
}

export function PrivateLinks({
  id,
  update,
  connection,
}: Pick<TableProps, "id" | "update" | "connection">) {
  const { send } = connection;
  const { own, seats } = update;
  // Once its seat has moved, the link must not stay on this screen for the others to take.
  const seatKey = own.includes(connection.seatKey?.seat ?? -1) ? connection.seatKey : null;
  const ask = (seat: number) => send({ type: "key", seat });
  useEffect(() => {
    if (own.length === 1) ask(own[0] ?? 0);
  }, []);
  if (own.length === 0) return <p class="dialog-body">Your seat is on the other device now.</p>;
  return (
    <div class="dialog-body">
      <p>
        Keep this link to yourself: whoever opens it takes the seat. It replaces any earlier one.
      </p>
      {(own.length > 1 || !seatKey) && (
        <div class="menu">
          {own.map((seat) => (
            <button
              key={seat}
              type="button"
              class={seat === seatKey?.seat ? "button primary" : "button"}
              onClick={() => ask(seat)}
            >
              Move {seats[seat]?.name}
            </button>
          ))}
        </div>
      )}
      {seatKey && connection.unanswered?.type !== "key" && (
        <Share fragment={link("seat", id, seatKey.key)} />
      )}
    </div>
  );
}
