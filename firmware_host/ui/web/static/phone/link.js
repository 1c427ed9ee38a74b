// The connection to the station. A phone that sleeps may go on believing in a dead one.
import { call } from "./page.js";

const SILENCE = 35000; // two missed heartbeats
const RETRY = 1000;

/** `on` has `hello`, `view` and `lost`. */
export function link(on) {
  let source, timer, attempt = 0;

  function expectWithin(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(connect, milliseconds);
  }

  function close() {
    attempt++;
    clearTimeout(timer);
    source?.close();
  }

  async function connect() {
    close();
    const mine = attempt;
    const hello = await call("/phone/hello").catch(() => null);
    if (mine !== attempt) return;
    if (!hello) {
      on.lost();
      return expectWithin(RETRY);
    }
    if (hello.in) listen();
    on.hello(hello);
  }

  function listen() {
    source = new EventSource("/phone/views");
    expectWithin(SILENCE);
    source.addEventListener("beat", () => expectWithin(SILENCE));
    source.onmessage = (event) => {
      expectWithin(SILENCE);
      on.view(JSON.parse(event.data));
    };
    source.onerror = () => {
      close();
      expectWithin(RETRY / 4);
    };
  }

  return { connect, close, expectWithin };
}
