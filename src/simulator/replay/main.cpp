#include "simulator/replay/replay.h"

int main(int argc, char **argv) { return hipshift_replay(argc, argv); }
