// Getting LAMMPS, and using powerdem from a prefix, an archive or a git URL.
#include "example.h"
#include "tether.h"

namespace {

const std::string program = R"(#include <powerdem/collision.h>
#include <stdio.h>
int main(void) {
  const char *words[] = {"stiffness", "1", "restitution", "0.5"};
  pdem_spec spec; pdem_law law; pdem_collision hit;
  if (pdem_spec_parse(4, words, &spec, 0) || pdem_law_mix(&spec, &spec, 0, &law, 0, 0)) return 1;
  if (pdem_collide(&law, (pdem_pair){1, 1}, 1, &hit, 0)) return 1;
  printf("time = %.9f\n", hit.contact_time);
}
)";

// The options of this build, with which ccache compiles only what a copy in the folder has changed.
std::string as_built_here(const std::string &folder) {
  return "export CCACHE_BASEDIR=$PWD/" + folder +
         " CMAKE_C_COMPILER_LAUNCHER='" CCACHE "' CMAKE_CXX_COMPILER_LAUNCHER='" CCACHE "'\n"
         "options='" BUILD_OPTIONS "'\n";
}

struct Install : testing::Test {
  void SetUp() override {
    if (SANITIZED) GTEST_SKIP() << "these build programs of their own";
    write_file("main.c", program);
  }

  static Outcome succeed(const std::string &commands) {
    Outcome outcome = shell(commands);
    EXPECT_EQ(outcome.status, 0) << outcome.output;
    return outcome;
  }

  static void expect_program_builds(const std::string &finding, const std::string &configure) {
    write_file("CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.20)\nproject(user C)\n" + finding +
                   "\nadd_executable(user main.c)\ntarget_link_libraries(user powerdem::core)\n");
    EXPECT_NEAR(succeed(configure + "\ncmake --build user\nuser/user").value("time"), 3.51853154,
                1e-8);
  }

  // The hopper's first hundredths of a second, through the installed env.sh.
  static void expect_mesh_example_starts() {
    const Outcome outcome =
        succeed("source prefix/share/powerdem/env.sh\n"
                "examples=prefix/share/powerdem/examples\n"
                "$examples/python $examples/hopper/draw.py 32 bin-32.stl\n"
                "sed 's/^run_for .*/run_for 0.01/' $examples/hopper/in.hopper | lmp\n"
                "$examples/python -c 'import lammps; lammps.lammps().command(\"pair_style "
                "gran/power\")'");
    EXPECT_EQ(outcome.count("gran/power 1 wall bin"), 1);
    EXPECT_EQ(outcome.count("\nRESULT orifice 32 mm"), 1);
    EXPECT_EQ(outcome.warnings(), 0);
  }

  // The first tenth of a second of the conveyor, and the first deck of powerdem-bulk, which counts
  // its grains.
  static void expect_bulk_jobs_run() {
    const Outcome outcome =
        succeed("source prefix/share/powerdem/env.sh\nexamples=prefix/share/powerdem/examples\n"
                "$examples/python $examples/conveyor/draw.py\n"
                "sed 's/^run_for .*/run_for 0.1/' $examples/conveyor/in.conveyor | lmp\n"
                "powerdem-bulk --density 2500 --sizes 0.0001 1 0.01 1 --friction 0.3 || true");
    EXPECT_NEAR(outcome.value("RESULT fed"), 0.2, 0.003);
    EXPECT_EQ(outcome.count("Leave out the finest"), 1);
  }

  static void expect_prefix_works() {
    expect_bulk_jobs_run();
    expect_mesh_example_starts();
    EXPECT_EQ(succeed("prefix/share/powerdem/examples/run tapered 1")
                  .count("energy of the last bead = 0.2740"),
              1);
    EXPECT_EQ(succeed("prefix/bin/powerdem materials\n"
                      "test -s prefix/share/powerdem/potentials/materials.powerdem")
                  .count("tungsten_carbide"),
              1);
    const std::string flags =
        "$(PKG_CONFIG_PATH=prefix/lib/pkgconfig pkg-config --cflags --libs powerdem)";
    EXPECT_NEAR(succeed("cc main.c " + flags + "\n./a.out").value("time"), 3.51853154, 1e-8);
    write_file("manual.c",
               "#include <powerdem/creep.h>\n"
               "#include <stdio.h>\n"
               "int main(void) {\n" +
                   blocks(read_file("prefix/share/powerdem/docs/rolling-contact.md"), "c").at(0) +
                   "}\n");
    EXPECT_EQ(succeed("cc manual.c " + flags + "\n./a.out").output, "");
    write_file("model.c",
               "#include <powerdem/model.h>\n#include <stdio.h>\nint main(void) {\n" +
                   blocks(read_file("prefix/share/powerdem/docs/library.md"), "c").at(0) + "}\n");
    EXPECT_EQ(succeed("cc model.c " + flags + "\n./a.out").count("e = 0.8,"), 1);
    expect_program_builds("find_package(powerdem 0.1 REQUIRED)",
                          "cmake -B user -DCMAKE_PREFIX_PATH=$PWD/prefix");
  }

  // The sources as they are now, committed or not.
  static void make_repository() {
    succeed("mkdir origin\ntar -C '" SOURCE_DIR
            "' --exclude='./build*' --exclude=./.git -c . | tar -C origin -x\n"
            "cd origin\n"
            "git init -q -b main\n"
            "git add .\n"
            "git -c user.name=test -c user.email=test@localhost commit -qm test");
  }

  Scratch scratch;
};

// One build serves two checks: the clone also gets the law of docs/contributing.md.
TEST_F(Install, ACloneWithTheManualsLawInstallsAndWorksOnceItIsDeleted) {
  make_repository();
  succeed("git clone -q file://$PWD/origin clone");
  const std::string page = read_file("clone/docs/contributing.md");
  write_file("clone/core/src/laws/tether.c", blocks(page, "c").at(0));
  succeed("cd clone\n" + blocks(page, "sh").at(0));
  const Outcome outcome = succeed(as_built_here("clone") +
                                  "POWERDEM_CACHE=$PWD/cache cmake -S clone -B clone/build "
                                  "$options -DLAMMPS_SOURCE_DIR='" LAMMPS_ROOT
                                  "' -DLAMMPS_EXECUTABLE=\"$(readlink '" BUILD_DIR "/bin/lmp')\"\n"
                                  "cmake --build clone/build\n"
                                  "cmake --install clone/build --prefix prefix\n"
                                  "rm -rf clone origin\n"
                                  "test ! -e cache");
  EXPECT_EQ(outcome.count("Fetching"), 0);
  expect_prefix_works();
  expect_tether_works("prefix");
}

TEST_F(Install, ACPackArchiveWorksWhereverItIsUnpacked) {
  succeed("cpack --config '" BUILD_DIR "/CPackConfig.cmake' -B .\n"
          "mkdir prefix\n"
          "tar -C prefix --strip-components=1 -xf powerdem-*.tar.gz");
  expect_prefix_works();
}

TEST_F(Install, FetchContentBuildsTheCoreWithoutLammps) {
  make_repository();
  expect_program_builds(
      "include(FetchContent)\n"
      "FetchContent_Declare(powerdem GIT_REPOSITORY "
      "file://${CMAKE_SOURCE_DIR}/origin GIT_TAG main\n"
      "SOURCE_DIR ${CMAKE_SOURCE_DIR}/fetched BINARY_DIR ${CMAKE_SOURCE_DIR}/fetched/build\n"
      "PATCH_COMMAND mkdir -p build)\n"
      "FetchContent_MakeAvailable(powerdem)",
      as_built_here("fetched") + "cmake -B user $options");
}

// A stand-in for LAMMPS's repository, whose build fails until a file appears.
TEST_F(Install, LammpsIsClonedAtItsTagAndAnInterruptedBuildResumes) {
  succeed("mkdir -p upstream/cmake");
  write_file("upstream/cmake/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(lammps NONE)
add_custom_command(OUTPUT half COMMAND echo first half COMMAND touch half)
add_custom_target(lmp COMMAND test -e ../../go DEPENDS half)
)");
  succeed("cd upstream\n"
          "git init -q\n"
          "git add .\n"
          "export GIT_AUTHOR_NAME=t GIT_AUTHOR_EMAIL=t@localhost GIT_COMMITTER_NAME=t "
          "GIT_COMMITTER_EMAIL=t@localhost\n"
          "git commit -qm one\n"
          "git tag patch_4Feb2025\n"
          "touch later\n"
          "git add .\n"
          "git commit -qm two");
  const std::string get =
      "POWERDEM_LAMMPS_GIT=file://$PWD/upstream '" SOURCE_DIR "/cmake/get-lammps' cache\n";
  const Outcome interrupted = shell(get);
  EXPECT_NE(interrupted.status, 0);
  EXPECT_EQ(interrupted.count("first half"), 1);
  const Outcome resumed =
      succeed("touch go\n" + get + "test -e cache/build/complete\ntest ! -e cache/source/later");
  EXPECT_EQ(resumed.count("first half") + resumed.count("Fetching"), 0);
  EXPECT_EQ(succeed(get).output, "");
  // The first release left an empty mark, and built fewer packages.
  EXPECT_EQ(
      succeed(": >cache/build/complete\n" + get + "grep -q PKG_BPM cache/build/CMakeCache.txt")
          .count("Building LAMMPS"),
      1);
}

} // namespace
