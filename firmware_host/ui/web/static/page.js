// What all the pages share.

/** An element. Strings among the children become text, so a name can never be markup. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(properties)) {
    if (name in element && name !== "list") element[name] = value;
    else element.setAttribute(name, value);
  }
  fill(element, children);
  return element;
}

/** Replaces the children, leaving out those that a condition made false or empty. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
}

export const byId = (id) => document.getElementById(id);

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** A GET, or a POST if there is a body. An error's `status` is 0 if nothing answered. */
export async function call(path, body) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let response, answer;
  try {
    response = await fetch(path, { signal: AbortSignal.timeout(12000), ...post });
    answer = await response.json();
  } catch {
    throw Object.assign(new Error("The station is not answering."), { status: 0 });
  }
  if (!response.ok) throw Object.assign(new Error(answer.error), { ...answer, status: response.status });
  return answer;
}

/** Gives `show` each answer, unless the answer to a later call came in before it. */
export function inOrder(show) {
  let asked = 0;
  let shown = 0;
  return async (pending) => {
    const turn = ++asked;
    const answer = await pending;
    if (turn > shown) {
      shown = turn;
      show(answer);
    }
    return answer;
  };
}
