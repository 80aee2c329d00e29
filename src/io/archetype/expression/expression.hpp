#pragma once

#include "io/archetype/reading.hpp"

namespace wits::detail {

/// A checked expression, as steps on a small stack of numbers. False is 0 and true is 1.
struct Program {
    static constexpr std::size_t stack_size = 128;

    enum class Operation : std::uint8_t {
        // These push a value.
        constant,
        operand,
        // These replace one.
        negate,
        invert,
        absolute,
        floor,
        // These keep it and jump if it settles the result, and otherwise drop it.
        and_then,
        or_else,
        // This replaces three.
        select,
        // The rest replace two.
        add,
        subtract,
        multiply,
        divide,
        least,
        greatest,
        less,
        less_or_equal,
        greater,
        greater_or_equal,
        equal,
        unequal,
    };

    struct Instruction {
        Operation operation = Operation::constant;
        std::size_t index = 0; ///< Of the operand, or of the instruction to jump to.
        double constant = 0;
    };

    std::vector<Instruction> instructions{};
    std::vector<NamedInput> operands{};
    bool is_boolean = false;
    std::string origin{}; ///< Its place in a file, for errors.
};

AgentInput input_from(std::string name, Program program);

/// `source` has the text. A mistake goes to `reading`.
AgentInput compile_expression(Reading& reading, const Json& source);

} // namespace wits::detail
