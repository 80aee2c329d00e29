#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/assert.hpp>
#include <wits/core/math.hpp>
#include <wits/search/search.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory_resource>
#include <optional>
#include <vector>

namespace wits {

/// Who picks the next move. Chance stands for dice, and for whatever the searcher cannot know.
enum class Turn : std::uint8_t { maximizer, minimizer, chance };
/// A save with a later value is refused.
constexpr Turn last_enumerator(Turn /*any*/) { return Turn::chance; }

/// `State` and `Move` can be archived. `moves` calls `visit(move)` for each legal move, always in
/// the same order, or `visit(move, weight)` on chance's turn; with none, the game is over.
/// `evaluate` is a state's worth to the maximizer, at the end of the game or at the depth limit.
template <class G>
concept TurnBasedGame =
    requires(const G& game, const typename G::State& state, const typename G::Move& move) {
        { game.turn(state) } -> std::same_as<Turn>;
        { game.play(state, move) } -> std::convertible_to<typename G::State>;
        { game.evaluate(state) } -> std::convertible_to<double>;
    };

/// For a Minimax.
struct MinimaxSettings {
    std::uint32_t max_depth = 64; ///< In moves, chance's included. At least 1.
    std::size_t max_nodes = 4096; ///< The moves on offer along one line of play, all together.
    std::pmr::memory_resource* memory = std::pmr::get_default_resource();
};

/// Minimax with alpha-beta pruning and chance nodes. It searches one move deep, then two, and so
/// on, so that it has an answer whenever the budget runs out. It allocates only when it is made. It
/// belongs to one thread at a time.
template <TurnBasedGame Game>
class Minimax {
public:
    using State = typename Game::State;
    using Move = typename Game::Move;

    explicit Minimax(const MinimaxSettings& settings = {})
        : max_depth_(settings.max_depth), max_nodes_(settings.max_nodes), line_(settings.memory),
          options_(settings.memory) {
        WITS_ASSERT(max_depth_ >= 1, "MinimaxSettings::max_depth must be at least 1");
        WITS_ASSERT(max_nodes_ < INT32_MAX,
                    "max_nodes cannot be unlimited, as room for it is reserved");
        line_.reserve(std::min<std::size_t>(max_depth_, max_nodes_) + 1);
        options_.reserve(max_nodes_);
    }

    /// The status becomes `unreachable` if the game is already over.
    void start(const Game& game, const State& from) {
        line_.clear();
        options_.clear();
        best_move_.reset();
        depth_ = 0;
        value_ = 0;
        expansions_ = 0;
        was_cut_short_ = false;
        status_ = SearchStatus::searching;
        if (!open(game, from, -infinity, infinity) && status_ == SearchStatus::searching) {
            value_ = evaluate(game, from);
            status_ = std::isnan(value_) ? SearchStatus::invalid_cost : SearchStatus::unreachable;
        }
    }

    /// Plays at most `budget` moves. `found` means that the whole game, or `max_depth`, is
    /// searched.
    SearchStatus advance(const Game& game, std::size_t budget = unlimited) {
        while (status_ == SearchStatus::searching) {
            const Position& top = line_.back();
            if (top.next == top.end || top.alpha >= top.beta) {
                close();
            } else if (budget > 0) {
                play_next(game);
                --budget;
            } else {
                break;
            }
        }
        return status_;
    }

    SearchStatus status() const { return status_; }
    std::uint64_t expansions() const { return expansions_; }

    // These three describe the deepest search that is complete.

    /// Empty before depth 1 is complete, and on chance's turn.
    const std::optional<Move>& best_move() const { return best_move_; }
    /// To the maximizer.
    double value() const { return value_; }
    std::uint32_t depth() const { return depth_; }

    void fields(Archive& archive) {
        archive(status_, expansions_, depth_, value_, best_move_, was_cut_short_, line_, options_);
        archive.expect([&] { return status_ != SearchStatus::searching || is_line_valid(); });
    }

private:
    static constexpr double infinity = std::numeric_limits<double>::infinity();

    struct Option {
        Move move{};
        double weight = 1;
        void fields(Archive& archive) { archive(move, weight); }
    };

    /// A state on the line of play that is being examined.
    struct Position {
        State state{};
        Turn turn = Turn::maximizer;
        double alpha = 0;
        double beta = 0;
        double value = 0; ///< The best so far, or on chance's turn the weighted sum.
        double total_weight = 0;
        std::uint32_t first = 0; ///< This and the next three are places in options_.
        std::uint32_t end = 0;
        std::uint32_t next = 0;
        std::uint32_t best = 0;

        void fields(Archive& archive) {
            archive(state, turn, alpha, beta, value, total_weight, first, end, next, best);
        }
    };

    static double evaluate(const Game& game, const State& state) {
        return math::unfused(static_cast<double>(game.evaluate(state)));
    }

    /// Each position owns the options after those of the one before, which is trying a move.
    bool is_line_valid() const {
        std::uint32_t end = 0;
        for (const Position& position : line_) {
            const auto owns = [&](std::uint32_t option) {
                return option >= position.first && option < position.end;
            };
            const bool is_done = &position == &line_.back() && position.next == position.end;
            if (position.first != end || !owns(position.best) ||
                !(owns(position.next) || is_done)) {
                return false;
            }
            end = position.end;
        }
        return !line_.empty() && end == options_.size() && end <= max_nodes_;
    }

    /// Adds the state to the line, unless it has no moves.
    bool open(const Game& game, const State& state, double alpha, double beta) {
        const auto first = static_cast<std::uint32_t>(options_.size());
        Position position{.state = state, .turn = game.turn(state), .first = first};
        game.moves(state, [&](const Move& move, double weight = 1) {
            if (!(weight >= 0) || weight == infinity) {
                status_ = SearchStatus::invalid_cost;
            } else if (options_.size() == max_nodes_) {
                status_ = SearchStatus::out_of_nodes;
            } else if (weight > 0) {
                options_.push_back({move, weight});
                position.total_weight += math::unfused(weight);
            }
        });
        position.end = static_cast<std::uint32_t>(options_.size());
        if (position.end == first) {
            return false;
        }
        rewind(position, alpha, beta);
        line_.push_back(position);
        return true;
    }

    static void rewind(Position& position, double alpha, double beta) {
        position.next = position.first;
        position.best = position.first;
        // An average needs the exact value of each outcome, so nothing is pruned across chance.
        const bool is_chance = position.turn == Turn::chance;
        position.alpha = is_chance ? -infinity : alpha;
        position.beta = is_chance ? infinity : beta;
        const double worst = position.turn == Turn::maximizer ? -infinity : infinity;
        position.value = is_chance ? 0 : worst;
    }

    void play_next(const Game& game) {
        ++expansions_;
        const Position& top = line_.back();
        const State state = game.play(top.state, options_[top.next].move);
        const bool is_at_limit = line_.size() > depth_;
        if (!is_at_limit && open(game, state, top.alpha, top.beta)) {
            return;
        }
        if (is_at_limit && !was_cut_short_) {
            game.moves(state,
                       [&](const Move& /*move*/, double /*weight*/ = 1) { was_cut_short_ = true; });
        }
        report(evaluate(game, state));
    }

    /// Gives the last position the value of the move that it has just tried.
    void report(double value) {
        Position& top = line_.back();
        if (top.turn == Turn::chance) {
            top.value += math::unfused(value * options_[top.next].weight);
        } else if (top.turn == Turn::maximizer && value > top.value) {
            top.value = value;
            top.best = top.next;
            top.alpha = std::max<double>(top.alpha, value);
        } else if (top.turn == Turn::minimizer && value < top.value) {
            top.value = value;
            top.best = top.next;
            top.beta = std::min<double>(top.beta, value);
        }
        ++top.next;
        if (std::isnan(value) || std::isnan(top.value)) {
            status_ = SearchStatus::invalid_cost;
        }
    }

    void close() {
        const Position& top = line_.back();
        const double value = top.turn == Turn::chance ? top.value / top.total_weight : top.value;
        if (line_.size() == 1) {
            finish_depth(value);
            return;
        }
        options_.resize(top.first);
        line_.pop_back();
        report(value);
    }

    void finish_depth(double value) {
        Position& root = line_.front();
        ++depth_;
        value_ = value;
        if (root.turn != Turn::chance) {
            // Trying the best move first lets the next depth prune the most.
            std::rotate(options_.begin(), options_.begin() + root.best,
                        options_.begin() + root.best + 1);
            best_move_ = options_.front().move;
        }
        if (depth_ == max_depth_ || !was_cut_short_) {
            status_ = SearchStatus::found;
        }
        was_cut_short_ = false;
        rewind(root, -infinity, infinity);
    }

    std::uint32_t max_depth_;
    std::size_t max_nodes_;
    std::pmr::vector<Position> line_;
    std::pmr::vector<Option> options_;
    SearchStatus status_ = SearchStatus::unreachable;
    std::uint64_t expansions_ = 0;
    std::uint32_t depth_ = 0;
    double value_ = 0;
    std::optional<Move> best_move_;
    bool was_cut_short_ = false; ///< Whether this depth has stopped anywhere before the game's end.
};

} // namespace wits
