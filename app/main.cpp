// The program: a subcommand, or else the window.
#include "app/commands.h"

int main(int argc, char* argv[])
{
    return lab::runProgram(argc, argv);
}
