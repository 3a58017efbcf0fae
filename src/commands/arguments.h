// What the user asked for, in the words of the command line.
#pragma once

#include "core/llvm.h"

namespace hipshift {

/// An empty string is an option that was not given.
struct Arguments {
  std::string command;
  std::vector<std::string> paths;
  std::string subject;

  std::string output;
  bool inPlace = false;
  bool diff = false;
  bool check = false;
  bool build = false;
  std::optional<std::string> buildCommand;
  bool dual = false;
  bool rename = false;
  std::string supportInclude;
  std::string profile;

  std::string config;
  std::string rocm;
  std::string warp;
  bool plain = false;
  std::string launch;
  std::string parse;
  std::vector<std::string> maps;
  std::vector<std::string> includeFolders;
  std::vector<std::string> defines;
  std::vector<std::string> undefines;
  std::vector<std::string> stubs;
  std::string compileDatabase;
  unsigned jobs = 0;

  std::string hipcc;
  std::vector<std::string> architectures;
  std::vector<std::string> compilerFlags; ///< What follows `--`; a command, where one is run.
  std::string depth;
  std::optional<unsigned> timeout;
  std::string launcher;
  std::string cache;
  bool noCache = false;
  bool noPrecompile = false;
  bool verbose = false;
  std::string shard;
  std::optional<std::string> changedSince;

  std::string trace;
  unsigned lanes = 0;
  std::string device;
  bool lockstep = false;
  std::optional<double> tolerance;
  unsigned launchesOfKernel = 8;
  unsigned traceMebibytes = 1024;

  std::string format;
  bool allPlaces = false;
  std::vector<std::string> reports;
  std::string baseline;
  bool updateBaseline = false;
};

} // namespace hipshift
