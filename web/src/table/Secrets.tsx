// A secret waits until its owner has seen it, and is shown to nobody else.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { knownTable, rememberTable } from "../app/storage";
import type { GameArt, Seat } from "../board/game";
import type { Connection } from "../net/useConnection";
import { Dialog } from "../ui/Dialog";
import { Sentence } from "../ui/Sentence";
import type { Update, VisibleEvent } from "../wire";

/** A secret that was shown as it happened counts as seen after this long on a visible page. */
const READING_MS = 2500;
/** The second tap of a double tap must not hide what the first one showed. */
const LEAST_SHOWN_MS = 500;

interface CoverProps {
  name: string;
  onShow(): void;
}

/** Asks the others to look away. */
export function Cover({ name, onShow }: CoverProps) {
  return (
    <Dialog title={`For ${name} alone`} insistent>
      <div class="dialog-body secret">
        <p>Everyone else, look away!</p>
      </div>
      <div class="dialog-actions">
        <button type="button" class="button primary" data-first onClick={onShow}>
          Show me
        </button>
      </div>
    </Dialog>
  );
}

interface ShownProps {
  title: string;
  action: string;
  onClose(): void;
  children: ComponentChildren;
}

function Shown({ title, action, onClose, children }: ShownProps) {
  const [since] = useState(performance.now());
  const close = () => performance.now() - since >= LEAST_SHOWN_MS && onClose();
  return (
    <Dialog title={title} insistent>
      <div class="dialog-body secret">{children}</div>
      <div class="dialog-actions">
        <button type="button" class="button primary" data-first onClick={close}>
          {action}
        </button>
      </div>
    </Dialog>
  );
}

/** Keeps its contents off the page until their owner asks for them. */
export function LookAway({
  name,
  ...rest
}: { name: string } & Omit<ShownProps, "title" | "action">) {
  const [isShown, setShown] = useState(false);
  if (!isShown) return <Cover name={name} onShow={() => setShown(true)} />;
  return <Shown title={`For ${name} alone`} action="Hide it" {...rest} />;
}

interface UnseenProps extends Pick<Connection, "send" | "liveFrom" | "online"> {
  event: VisibleEvent;
  update: Update;
  seats: Seat[];
  art: GameArt<unknown, unknown>;
}

/** The oldest secret that the server has for this screen. */
export function UnseenSecret({ event, update, seats, art, send, liveFrom, online }: UnseenProps) {
  const isShared = update.held.length > 1;
  const staysOnShow = !isShared && update.settings.memory_aid !== "false";
  const [wasMissed, setMissed] = useState(event.step < liveFrom || document.hidden);
  const [isSeen, setSeen] = useState(staysOnShow);
  const seat = event.seen_by ?? 0;

  useEffect(() => {
    if (isSeen && online) send({ type: "seen", seat, step: event.step });
  }, [isSeen, online]);

  useEffect(() => {
    if (isShared || wasMissed) return;
    const miss = () => setMissed(true);
    const timer = setTimeout(() => setSeen(true), READING_MS);
    addEventListener("visibilitychange", miss);
    return () => {
      clearTimeout(timer);
      removeEventListener("visibilitychange", miss);
    };
  }, [isShared, wasMissed]);

  if (isSeen || !(isShared || wasMissed)) return null;
  const secret = (
    <>
      {art.Secret && <art.Secret cue={event.cue} />}
      <p>
        <Sentence text={event.secret} seats={seats} />
      </p>
    </>
  );
  const onClose = () => setSeen(true);
  return isShared ? (
    <LookAway name={seats[seat]?.name ?? ""} onClose={onClose}>
      {secret}
    </LookAway>
  ) : (
    <Shown title="Your secret" action="Got it" onClose={onClose}>
      {secret}
    </Shown>
  );
}

/** Once the others have moved to screens of their own, they may still be looking at this one. */
export function useHandOver(id: string, { held, has_secrets, view }: Update) {
  const [wasShared, setShared] = useState(knownTable(id).wasShared === true);
  function note(isShared: boolean) {
    rememberTable(id, { wasShared: isShared });
    setShared(isShared);
  }
  useEffect(() => {
    if (held.length > 1 && has_secrets) note(true);
  }, [held.length]);
  const isCovered = wasShared && held.length === 1 && view.to_move !== null;
  return { isCovered, uncover: () => note(false) };
}

/** On a shared screen, a hint that rests on a secret is shown only between a cover and `hide`. */
export function usePrivateHint({ hint, held, revision }: Update) {
  const [chosen, setChosen] = useState({ revision: -1, state: "hidden" });
  const choose = (state: "asked" | "shown" | "hidden") => () => setChosen({ revision, state });
  const isPrivate = hint?.is_private === true && held.length > 1;
  const state = chosen.revision === revision ? chosen.state : "hidden";
  return {
    hint: !isPrivate || state === "shown" ? hint : null,
    needsCover: isPrivate && state === "asked",
    ask: choose("asked"),
    show: choose("shown"),
    hide: isPrivate ? choose("hidden") : undefined,
  };
}
