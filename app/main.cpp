// The program: a subcommand, or else the window.
#include "app/commands.h"

int main(int argc, char* argv[])
{
    static int count = 0; // Qt keeps a reference to it, and in a browser outlives this function
    count = argc;         // a page can call this more than once
    return lab::runProgram(count, argv);
}
