// The program: a subcommand, or else the window.
#include "app/commands.h"

int main(int argc, char* argv[])
{
    static int count = argc; // Qt keeps a reference to it, and in a browser outlives this function
    return lab::runProgram(count, argv);
}
