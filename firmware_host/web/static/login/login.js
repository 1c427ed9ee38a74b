import { byId, call } from "./page.js";

const report = (error) => (byId("problem").textContent = error.message);

async function logIn(credentials) {
  await call("/gm/login", credentials);
  location.replace("/gm/");
}

async function arrive() {
  const code = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  const ways = await call("/gm/login/ways");
  byId("form").hidden = !ways.passphrase;
  // Even a GM who is in already spends the code, so that nobody behind them can.
  if (code) await logIn({ code }).catch(report);
  if (ways.in) location.replace("/gm/");
}

byId("form").onsubmit = (event) => {
  event.preventDefault();
  logIn({ passphrase: byId("passphrase").value }).catch(report);
};
window.onhashchange = () => arrive().catch(report);
arrive().catch(report);
