// Linked into the program: its one way to the page. ui/platform/browser_page.cpp is the other end.
/* global addToLibrary, Module, stringToNewUTF8, UTF8ToString */
addToLibrary({
  askPage__deps: ["$stringToNewUTF8", "$UTF8ToString"],
  askPage__proxy: "sync",
  askPage__sig: "pp",
  askPage: (request) => stringToNewUTF8(Module.answer(UTF8ToString(request))),
});
