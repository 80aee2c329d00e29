#include "../headers.hpp"
#include "usage.hpp"

namespace v0_1 {

using namespace wits;

static_assert(
    std::is_same_v<Registry::Targets, std::function<void(const AgentContext&, TargetList&)>>);

void use_parameters() {
    gives<bool>(any<Parameters>().has(any<std::string_view>()));
    gives<bool>(any<Parameters>().flag(any<std::string_view>()));
    gives<bool>(any<Parameters>().flag(any<std::string_view>(), any<std::optional<bool>>()));
    gives<float>(any<Parameters>().number(any<std::string_view>()));
    gives<float>(any<Parameters>().number(any<std::string_view>(), any<std::optional<float>>()));
    gives<double>(any<Parameters>().precise_number(any<std::string_view>()));
    gives<double>(
        any<Parameters>().precise_number(any<std::string_view>(), any<std::optional<double>>()));
    gives<int>(any<Parameters>().integer(any<std::string_view>()));
    gives<int>(any<Parameters>().integer(any<std::string_view>(), any<std::optional<int>>()));
    gives<std::string>(any<Parameters>().text(any<std::string_view>()));
    gives<std::string>(
        any<Parameters>().text(any<std::string_view>(), any<std::optional<std::string_view>>()));
    gives<std::size_t>(any<Parameters>().choice(any<std::string_view>(),
                                                any<const std::vector<std::string_view>>()));
    gives<std::size_t>(any<Parameters>().choice(any<std::string_view>(),
                                                any<const std::vector<std::string_view>>(),
                                                any<std::optional<std::size_t>>()));
    gives<Tag>(any<Parameters>().tag(any<std::string_view>()));
    gives<Tag>(
        any<Parameters>().tag(any<std::string_view>(), any<std::optional<std::string_view>>()));
    gives<TagSet>(any<Parameters>().tags(any<std::string_view>()));
    gives<glm::vec3>(any<Parameters>().point(any<std::string_view>()));
    gives<std::vector<glm::vec3>>(any<Parameters>().points(any<std::string_view>()));
    gives<AgentInput>(any<Parameters>().input(any<std::string_view>()));
    gives<AgentTask>(any<Parameters>().condition(any<std::string_view>()));
    gives<AgentTask>(any<Parameters>().task(any<std::string_view>()));
    gives<std::vector<AgentTask>>(any<Parameters>().tasks(any<std::string_view>()));
    any<Parameters>().refuse(any<std::string_view>(), any<std::string_view>());
}

void use_registry() {
    gives<Registry>(Registry());
    gives<Registry>(Registry(any<const Registry>()));
    any<Registry>() = any<const Registry>();
    gives<Registry>(any<Registry>().add(any<const AgentTask>()));
    gives<Registry>(
        any<Registry>().add_task(any<std::string>(), any<Registry::Maker<AgentTask>>()));
    gives<Registry>(any<Registry>().add(any<const AgentInput>()));
    gives<Registry>(
        any<Registry>().add_input(any<std::string>(), any<Registry::Maker<AgentInput>>()));
    gives<Registry>(any<Registry>().add_sense(any<std::string>(), any<Registry::Maker<Sense>>()));
    gives<Registry>(any<Registry>().add_predictor(any<std::string>(),
                                                  any<Registry::Maker<Registry::Predictor>>()));
    gives<Registry>(
        any<Registry>().add_targets(any<std::string>(), any<Registry::Maker<Registry::Targets>>()));
    gives<std::string>(any<const Registry>().schema());
    gives<Result<Registry>>(Registry::from_schema(any<std::string_view>()));
    gives<Result<Registry>>(
        Registry::from_schema(any<std::string_view>(), any<std::string_view>()));
}

void use_io_archetype_file_header() {
    gives<Result<ArchetypeFile>>(load_archetype(any<const std::string>()));
    gives<Result<ArchetypeFile>>(
        load_archetype(any<const std::string>(), any<const Registry>(), any<const FileReader>()));
}

void use_io_goap_file_header() {
    gives<Result<GoapProblem>>(parse_goap(any<std::string_view>()));
    gives<Result<GoapProblem>>(parse_goap(any<std::string_view>(), any<std::string_view>()));
    gives<Result<GoapProblem>>(load_goap(any<const std::string>()));
}

void use_io_mind_tables_header() {
    gives<const char*>(to_string(any<MotiveKind>()));
    gives<const char*>(to_string(any<Tier>()));
    gives<const char*>(to_string(any<LessonScope>()));
    gives<Result<MotiveTable>>(parse_motives(any<std::string_view>()));
    gives<Result<MotiveTable>>(parse_motives(any<std::string_view>(), any<std::string_view>()));
    gives<Result<MotiveTable>>(load_motives(any<const std::string>()));
    gives<Result<KnowledgeTable>>(parse_knowledge(any<std::string_view>()));
    gives<Result<KnowledgeTable>>(
        parse_knowledge(any<std::string_view>(), any<std::string_view>()));
    gives<Result<KnowledgeTable>>(load_knowledge(any<const std::string>()));
    gives<Result<std::string>>(format_knowledge(any<const KnowledgeTable>()));
    gives<Result<void>>(save_knowledge(any<const KnowledgeTable>(), any<const std::string>()));
}

void use_motive_table() {
    gives<Result<std::vector<Motive>>>(any<const MotiveTable>().of(any<std::string_view>()));
}

void use_knowledge_table() {
    gives<std::vector<Lesson>>(any<const KnowledgeTable>().of(any<std::string_view>()));
    any<KnowledgeTable>().add(any<std::string_view>(), any<const std::vector<Lesson>>());
}

void use_io_moving_ai_header() {
    gives<Result<Grid>>(parse_map(any<std::string_view>()));
    gives<Result<Grid>>(parse_map(any<std::string_view>(), any<std::string_view>()));
    gives<Result<Grid>>(load_map(any<const std::string>()));
    gives<Result<std::vector<Scenario>>>(
        parse_scenarios(any<std::string_view>(), any<const Grid>()));
    gives<Result<std::vector<Scenario>>>(
        parse_scenarios(any<std::string_view>(), any<const Grid>(), any<std::string_view>()));
    gives<Result<std::vector<Scenario>>>(
        load_scenarios(any<const std::string>(), any<const Grid>()));
}

void use_io_save_file_header() {
    gives<Result<void>>(write_save(any<std::span<const std::byte>>(), any<const std::string>()));
    gives<Result<SaveData>>(read_save(any<const std::string>()));
}

void check_io_fields() {
    starts_with("ArchetypeFile", //
                field<Archetype>(&ArchetypeFile::archetype),
                field<std::vector<std::string>>(&ArchetypeFile::warnings),
                field<std::vector<std::string>>(&ArchetypeFile::files),
                field<DeciderGraph>(&ArchetypeFile::graph));
    field<goap::Domain>(&GoapProblem::domain);
    field<std::vector<std::int32_t>>(&GoapProblem::start);
    field<std::vector<std::string>>(&GoapProblem::warnings);
    field<Cell>(&Scenario::from);
    field<Cell>(&Scenario::to);
}

} // namespace v0_1
