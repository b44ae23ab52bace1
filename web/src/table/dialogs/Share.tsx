// A link for other devices. An invitation is never a loopback link, which they could not open.

import { useEffect, useRef, useState } from "preact/hooks";
import { recall } from "../../app/storage";
import { fetchLinks, openToWifi, openTunnel } from "../../net/api";
import { copyFrom } from "../../ui/copy";
import type { Links } from "../../wire";
import { QrCode } from "./QrCode";

/** A tunnel can die, and the computer can change networks. */
const REFRESH_MS = 4000;

interface Props {
  fragment: string;
  /** It is shown even while only this computer can open it. */
  isWorthKeeping?: boolean;
}

export function Share({ fragment, isWorthKeeping }: Props) {
  const [links, setLinks] = useState<Links | null>(null);
  const [problem, setProblem] = useState("");
  const [isOpening, setOpening] = useState(false);
  const [chosen, setChosen] = useState(0);
  const complain = (error: Error) => setProblem(error.message);
  useEffect(() => {
    fetchLinks().then(setLinks, complain);
    const timer = setInterval(() => fetchLinks().then(setLinks, () => {}), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);

  function open(way: typeof openTunnel) {
    setProblem("");
    setOpening(true);
    setChosen(0);
    way(recall("ownerKey"))
      .then(setLinks, complain)
      .finally(() => setOpening(false));
  }

  const bases = links ? [...links.public, ...links.lan] : [];
  const base = bases[chosen % bases.length];
  return (
    <div class="share">
      {base && <QrCode text={base + fragment} />}
      {base && <Copyable key={base + fragment} address={base + fragment} />}
      {base && (
        <p class="small-print">
          {links?.public.includes(base)
            ? "It works anywhere."
            : "It works on this Wi-Fi. If it does not open, allow Python in this computer’s firewall."}
        </p>
      )}
      {bases.length > 1 && (
        <button type="button" class="button" onClick={() => setChosen(chosen + 1)}>
          Try another address
        </button>
      )}
      {links && !base && isWorthKeeping && (
        <Copyable key={fragment} address={new URL(fragment, location.href).href} />
      )}
      {links && !base && (
        <p>
          So far, only browsers on this computer can{" "}
          {isWorthKeeping ? "open it." : "join, at this page’s address."}
        </p>
      )}
      {links && links.public.length === 0 && <WaysIn {...{ links, isOpening }} onOpen={open} />}
      {(problem || links?.problem) && !isOpening && (
        <p class="problem" role="alert">
          {problem || links?.problem}
        </p>
      )}
    </div>
  );
}

interface WaysInProps {
  links: Links;
  isOpening: boolean;
  onOpen(way: typeof openTunnel): void;
}

function WaysIn({ links, isOpening, onOpen }: WaysInProps) {
  const isClosed = links.lan.length === 0;
  if (!recall("ownerKey")) {
    return (
      <p class="small-print">
        The server’s owner can share it further, from the link that <code>icetable admin link</code>{" "}
        prints.
      </p>
    );
  }
  const action = (label: string, way: typeof openTunnel) => (
    <button
      type="button"
      class={isClosed ? "button primary" : "button"}
      disabled={isOpening}
      onClick={() => onOpen(way)}
    >
      {label}
    </button>
  );
  return (
    <>
      {isClosed && action("Open it to this Wi-Fi", openToWifi)}
      {action("Get a link that works anywhere", openTunnel)}
      <p class="small-print" role="status">
        {isOpening
          ? "Opening it…"
          : "Whoever has the address can then start games, until icetable stops. A link for anywhere goes through Cloudflare."}
      </p>
    </>
  );
}

function Copyable({ address }: { address: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);

  const copy = () => setCopied(copyFrom(field.current));

  return (
    <div class="row">
      <input ref={field} readOnly aria-label="Link" value={address} />
      <button type="button" class="button primary" aria-live="polite" onClick={copy}>
        {copied ? "Copied" : "Copy"}
      </button>
    </div>
  );
}
