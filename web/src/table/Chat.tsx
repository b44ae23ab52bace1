// What people say at a table.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { knownTable, rememberTable } from "../app/storage";
import type { Seat } from "../board/game";
import type { Line } from "../wire";
import type { TableProps } from "./props";

const BUBBLE_MS = 4000;

const markOf = (lines: Line[]) => JSON.stringify([lines.length, lines.at(-1)?.text]);

export function useChat(id: string, lines: Line[], own: number[]) {
  const [known, setKnown] = useState(knownTable(id));
  function note(news: typeof known) {
    rememberTable(id, news);
    setKnown(knownTable(id));
  }
  const isMuted = known.isMuted === true;
  const last = lines.at(-1);
  const hasUnread =
    !isMuted && last && !own.includes(last.seat ?? -1) && known.chatRead !== markOf(lines);
  return {
    lines,
    isMuted,
    hasUnread: hasUnread === true,
    mute: (isOn: boolean) => note({ isMuted: isOn }),
    markRead: () => note({ chatRead: markOf(lines) }),
  };
}

interface Props extends TableProps {
  chat: ReturnType<typeof useChat>;
  seats: Seat[];
  onPhrase(): void;
}

export function Chat({ lobby, game, update, connection, chat, seats, onPhrase }: Props) {
  const [typed, setTyped] = useState("");
  const list = useRef<HTMLOListElement>(null);
  const { lines, isMuted } = chat;
  const say = (text: string) => connection.send({ type: "say", text });
  const { seat, text } = connection.said ?? {};

  useLayoutEffect(() => {
    // On the next frame, because a dialog has no height until it has opened.
    requestAnimationFrame(() => {
      list.current?.scrollTo(0, list.current.scrollHeight);
      if (chat.hasUnread && list.current?.clientHeight) chat.markRead();
    });
  }, [lines, isMuted]);

  // A line stays in the box until it has come back, so a refusal or a dead connection loses none.
  useEffect(() => {
    const isOwn = update.own.length ? update.own.includes(seat ?? -1) : seat === null;
    const sent = text?.replace(/\s/g, "");
    setTyped((now) => (isOwn && now.replace(/\s/g, "") === sent ? "" : now));
  }, [connection.said]);

  function submit(event: Event) {
    event.preventDefault();
    say(typed);
  }

  return (
    <section class="chat" aria-label="Chat">
      {lines.length > 0 && !isMuted && (
        <ol ref={list} tabIndex={0}>
          {lines.map((line, place) => (
            <li key={place}>
              <Said {...{ line, seats }} />
            </li>
          ))}
        </ol>
      )}
      {update.may_chat && !isMuted && (
        <form class="row" onSubmit={submit}>
          <input
            aria-label="Message"
            placeholder="Say something"
            required
            enterKeyHint="send"
            maxLength={lobby.longest_chat_line}
            value={typed}
            onInput={({ currentTarget: { value } }) => setTyped(value)}
          />
          <button type="submit" class="button">
            Send
          </button>
        </form>
      )}
      <div class="phrases">
        {(update.own.length > 0 && !isMuted ? game.phrases : []).map((phrase) => (
          <button
            key={phrase}
            type="button"
            onClick={() => {
              say(phrase);
              onPhrase();
            }}
          >
            {phrase}
          </button>
        ))}
        <button type="button" class="mute" onClick={() => chat.mute(!isMuted)}>
          {isMuted ? "Unmute the chat" : "Mute"}
        </button>
      </div>
    </section>
  );
}

function Said({ line: { seat, name, text }, seats }: { line: Line; seats: Seat[] }) {
  return (
    <p style={{ "--seat": seats[seat ?? -1]?.colour ?? "var(--line)" }}>
      <bdi class="name">{seat === null ? `${name} (watching)` : name}:</bdi> <bdi>{text}</bdi>
    </p>
  );
}

export function Bubble({ said, seats }: { said: Line | null; seats: Seat[] }) {
  const [faded, setFaded] = useState(said);
  useEffect(() => {
    const timer = setTimeout(() => setFaded(said), BUBBLE_MS);
    return () => clearTimeout(timer);
  }, [said]);
  return (
    <div class="bubble" aria-live="polite">
      {said && said !== faded && <Said line={said} seats={seats} />}
    </div>
  );
}
