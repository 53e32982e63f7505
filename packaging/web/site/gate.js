// Says why the program can't run here, or else starts it. The oldest browsers must be able to read this file.
(function () {
  "use strict";

  function element(id) {
    return document.getElementById(id);
  }

  /** Covers the page with a message, and perhaps a link: {text, address, inNewTab}. */
  window.showNotice = function (message, offer) {
    var link = element("offer");
    element("notice").hidden = false;
    element("progress").hidden = true;
    element("message").textContent = message;
    link.hidden = !offer;
    if (offer) {
      link.textContent = offer.text;
      link.href = offer.address;
      link.target = offer.inNewTab ? "_blank" : "_self";
      link.onclick = offer.address === location.href && !offer.inNewTab ? reload : null;
    }
  };

  /** The service worker answers that address with the last version that was whole, if it has one. */
  window.showFailure = function (message) {
    window.showNotice(message, { text: "Try again", address: "?kept" + location.hash });
  };

  function reload() {
    location.reload();
    return false;
  }

  /** Whether a function of WebAssembly with these instructions is valid. */
  function understands(instructions) {
    var start = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0];
    var size = instructions.length + 2;
    return WebAssembly.validate(new Uint8Array(start.concat([10, size + 2, 1, size, 0], instructions, [11])));
  }

  function isRecent() {
    var simd = [65, 0, 253, 15, 26]; // i32.const 0, i8x16.splat, drop
    var exceptions = [6, 64, 25, 11]; // try, catch_all, end
    return (
      window.WebAssembly &&
      window.DecompressionStream &&
      navigator.locks &&
      "crossOriginIsolated" in window &&
      understands(simd) &&
      understands(exceptions)
    );
  }

  if (location.search === "?kept") history.replaceState(null, "", location.pathname + location.hash);
  var ownTab = { text: "Open Attention Lab in its own tab", address: location.href, inNewTab: true };
  if (location.protocol === "file:") {
    window.showNotice(
      "A browser runs this program only from a web server. Put this folder on one, and open its address."
    );
  } else if (window.top !== window && !window.crossOriginIsolated) {
    window.showNotice("This program needs threads, which a browser doesn’t allow inside another page’s frame.", ownTab);
  } else if (window.isSecureContext === false) {
    ownTab.address = location.href.replace(/^http:/, "https:");
    ownTab.text = "Open it over https, in its own tab";
    window.showNotice("This program needs threads, which a browser allows only over https.", ownTab);
  } else if (!isRecent()) {
    window.showNotice(
      "This browser is too old for the program. Open the same address in a current Chrome, Edge, " +
        "Firefox or Safari.",
      ownTab
    );
  } else {
    var script = document.createElement("script");
    script.type = "module";
    script.src = document.currentScript.src.replace(/gate\.js$/, "start.js");
    script.onerror = function () {
      window.showFailure("The program couldn’t be fetched. Check the connection.");
    };
    window.addEventListener("error", function (event) {
      if (!element("notice").hidden && !element("progress").hidden) {
        window.showFailure("Attention Lab couldn’t start: " + event.message);
      }
    });
    document.body.appendChild(script);
  }
})();
