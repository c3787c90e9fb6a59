// Says why the page is not there: the browser is too old, or a file did not arrive. Any browser can run this script.
(function () {
  const RETRY = 1500;
  const QUIET_AFTER_RELOAD = 20000;

  function show(id) {
    document.getElementById(id).removeAttribute("hidden");
  }

  /** A browser never asks again for a module that failed, so only a reload brings it. */
  function reloadOnceReachable() {
    fetch("/api/table").then(
      function () {
        if (Date.now() - Number(sessionStorage.getItem("reloadedAt")) < QUIET_AFTER_RELOAD) return;
        sessionStorage.setItem("reloadedAt", Date.now());
        location.reload();
      },
      function () {
        setTimeout(reloadOnceReachable, RETRY);
      }
    );
  }

  function recover() {
    show("load-failed");
    reloadOnceReachable();
  }

  if (!(window.HTMLDialogElement && window.EventSource && Array.prototype.at)) {
    show("too-old");
    return;
  }
  addEventListener("loadfailed", recover);
  const script = document.createElement("script");
  script.type = "module";
  script.src = "/static/main.js";
  script.onerror = recover;
  document.head.appendChild(script);
})();
