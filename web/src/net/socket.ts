// A socket that comes back by itself, and notices when it has died in silence, as a phone's does.

const RETRY_MS = 1000;
/** How long the server may be silent before it is asked for a sign of life. */
const QUIET_MS = 2500;
/** How long an answer may take before the page says so, and before it connects again. */
const DOUBT_MS = 2000;
const PATIENCE_MS = 8000;
/** The server takes a page that says nothing for half a minute to have gone. */
const HEARTBEAT_MS = 7000;
const LONGEST_RETRY_MS = 5000;

interface Listener {
  onOpen(): void;
  onMessage(message: unknown): void;
  /** An answer is late. The next message ends the doubt. */
  onDoubt(): void;
  onLoss(): void;
}

type Timer = ReturnType<typeof setTimeout>;

export function keepSocket(address: string, { onOpen, onMessage, onDoubt, onLoss }: Listener) {
  let socket: WebSocket;
  let timers: Timer[] = [];
  let isWaiting = false;
  let [sentAt, failures] = [0, 0];

  function schedule(...plans: [action: () => void, ms: number][]) {
    timers.forEach(clearTimeout);
    timers = plans.map(([action, ms]) => setTimeout(action, ms));
  }

  function awaitAnswer() {
    if (!isWaiting) schedule([onDoubt, DOUBT_MS], [lose, PATIENCE_MS]);
    isWaiting = true;
  }

  function transmit(message: object) {
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(message));
    sentAt = Date.now();
  }

  function ping() {
    if (isWaiting) return;
    transmit({ type: "ping" });
    awaitAnswer();
  }

  function connect() {
    socket = new WebSocket(address);
    socket.onopen = onOpen;
    socket.onclose = lose;
    socket.onmessage = ({ data }) => {
      isWaiting = false;
      schedule([ping, QUIET_MS]);
      if (Date.now() - sentAt > HEARTBEAT_MS) ping();
      onMessage(JSON.parse(data));
    };
    isWaiting = false;
    awaitAnswer();
  }

  function hangUp() {
    schedule();
    isWaiting = true;
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }

  function lose() {
    hangUp();
    onLoss();
    // At random, so that the pages of a server that has restarted do not all come at once.
    const longest = Math.min(RETRY_MS * 1.5 ** failures++, LONGEST_RETRY_MS);
    schedule([connect, longest * (0.5 + Math.random() / 2)]);
  }

  function close() {
    hangUp();
    removeEventListener("visibilitychange", ping);
  }

  connect();
  addEventListener("visibilitychange", ping);
  /** Call once the connection has proved good. */
  const settle = () => {
    failures = 0;
  };
  return { send: transmit, settle, close };
}
