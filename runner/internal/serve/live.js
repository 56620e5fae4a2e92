// Added to each page by "lectern serve": reloads it after a build, and shows a failed one.
(() => {
  const version = document.currentScript.dataset.version;
  const place = "lectern-scroll:" + location.pathname;

  const saved = sessionStorage.getItem(place);
  if (saved !== null) {
    sessionStorage.removeItem(place);
    const restore = () => scrollTo({ top: Number(saved), behavior: "instant" });
    restore();
    addEventListener("load", restore); // again, once the pictures have their size
  }

  function showError(text) {
    document.getElementById("lectern-error")?.remove();
    if (!text) return;
    const panel = document.createElement("pre");
    panel.id = "lectern-error";
    panel.role = "alert";
    panel.tabIndex = 0;
    panel.textContent = text;
    panel.style.cssText = `position: fixed; inset: auto 1rem 1rem; z-index: 2147483647; max-height: 60vh;
      overflow: auto; margin: 0; padding: 1rem 1.25rem; border-left: 6px solid #f87171; border-radius: 6px;
      background: #2b1215; color: #fde8e8; box-shadow: 0 4px 24px #0008;
      font: 14px/1.5 ui-monospace, monospace; white-space: pre-wrap; tab-size: 4`;
    document.body.append(panel);
  }

  // A browser allows six connections to one host, so only the tabs in view keep one.
  let events;
  function connect() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource("/.live");
    events.onmessage = (message) => {
      const state = JSON.parse(message.data);
      if (state.version === version) return showError(state.error);
      sessionStorage.setItem(place, scrollY);
      location.reload();
    };
  }
  document.addEventListener("visibilitychange", connect);
  connect();
})();
