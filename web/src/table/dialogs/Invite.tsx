// Links for other devices. None is ever a loopback link, which only this computer could open.

import { useEffect, useRef, useState } from "preact/hooks";
import { link } from "../../app/routes";
import { recall } from "../../app/storage";
import { fetchAddresses, fetchQrCode, openToWifi } from "../../net/api";
import type { Addresses } from "../../wire";
import type { TableProps } from "../Table";

const QUIET_ZONE = 4; // modules of white round a QR code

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

function Share({ fragment }: { fragment: string }) {
  const [addresses, setAddresses] = useState<Addresses | null>(null);
  const [problem, setProblem] = useState<Error | null>(null);
  const [chosen, setChosen] = useState(0);
  useEffect(() => {
    fetchAddresses().then(setAddresses, setProblem);
  }, []);

  const bases = addresses?.public ? [addresses.public, ...addresses.lan] : (addresses?.lan ?? []);
  const base = bases[chosen % bases.length];
  const open = () => openToWifi(recall("ownerKey")).then(setAddresses, setProblem);
  return (
    <div class="share">
      {base && <Link key={base + fragment} address={base + fragment} />}
      {base && base !== addresses?.public && <p class="small-print">It works on this Wi-Fi.</p>}
      {bases.length > 1 && (
        <button type="button" class="button" onClick={() => setChosen(chosen + 1)}>
          Try another address
        </button>
      )}
      {addresses && !base && <Closed onOpen={open} />}
      {problem && !base && (
        <p class="problem" role="alert">
          {problem.message}
        </p>
      )}
      {addresses && !addresses.public && <FarAway />}
    </div>
  );
}

function Closed({ onOpen }: { onOpen(): void }) {
  return (
    <>
      <p>So far, only this computer can reach the table.</p>
      {recall("ownerKey") ? (
        <>
          <button type="button" class="button primary" onClick={onOpen}>
            Open it to this Wi-Fi
          </button>
          <p class="small-print">
            Anyone on the network can then start games, until icetable stops.
          </p>
        </>
      ) : (
        <p>
          To open it to the Wi-Fi, use the owner’s link that icetable printed, or start it with{" "}
          <code>icetable serve --lan</code>.
        </p>
      )}
    </>
  );
}

function FarAway() {
  const port = location.port || "80";
  return (
    <details>
      <summary>A friend in another town?</summary>
      <ol>
        <li>
          On the computer that runs icetable, point any tunnel or reverse proxy at{" "}
          <code>127.0.0.1:{port}</code>. It gives you a public address.
        </li>
        <li>
          Start icetable again, with <code>icetable serve --port {port} --public-url ADDRESS</code>.
          This table is kept, and its link will then work anywhere.
        </li>
      </ol>
    </details>
  );
}

function Link({ address }: { address: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [rows, setRows] = useState<string[]>([]);
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    fetchQrCode(address).then(setRows, () => setRows([]));
  }, [address]);

  function copy() {
    field.current?.select();
    // A page on plain HTTP has no navigator.clipboard, and the old command works everywhere.
    setCopied(document.execCommand("copy"));
  }

  const side = rows.length + 2 * QUIET_ZONE;
  const modules = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z` : "")),
  );
  return (
    <>
      <svg class="qr" viewBox={`0 0 ${side} ${side}`} role="img" aria-label="The link as a QR code">
        <path d={modules.join("")} />
      </svg>
      <div class="row">
        <input ref={field} readOnly aria-label="Link" value={address} />
        <button type="button" class="button primary" aria-live="polite" onClick={copy}>
          {copied ? "Copied" : "Copy"}
        </button>
      </div>
    </>
  );
}
