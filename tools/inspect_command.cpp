#include "inspect_command.hpp"

#include "archetype_loading.hpp"
#include "io/file.hpp"
#include "program.hpp"

#include <wits/debug/recorder.hpp>

namespace tool {

int run_inspect(const InspectArguments& arguments) {
    using namespace wits;
    const Result<std::string> bytes = detail::read_file(arguments.recording);
    if (!bytes) {
        return program::fail("wits", bytes.error().message());
    }
    const Result<InspectorPage> page = make_inspector_page(std::as_bytes(std::span(*bytes)));
    if (!page) {
        return program::fail("wits", page.error().within(arguments.recording).message());
    }
    const std::string path =
        arguments.output.empty() ? arguments.recording + ".html" : arguments.output;
    if (detail::is_same_file(path, arguments.recording)) {
        return program::fail("wits", path + ": is the recording itself; give the page another name",
                             program::bad_usage);
    }
    if (auto written = detail::write_file(path, page->html); !written) {
        return program::fail("wits", written.error().message());
    }
    if (page->is_cut) {
        print_warning(arguments.recording +
                      ": is cut short or damaged; the page has all up to there");
    }
    fmt::print("{}: {} frames\n", path, page->frames);
    return 0;
}

} // namespace tool
