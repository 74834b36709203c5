#include "stonecutter/predict.h"

#include <random>

#include "support/test_server.h"

namespace stonecutter::test {
namespace {

class Prediction : public testing::Test {
 protected:
  v1::Progress start(v1::Game game) {
    server.stock(game, 2);
    return ok(client.get_current_level(game));
  }

  int between(int least, int most) {
    return least + static_cast<int>(dice() % static_cast<unsigned>(most - least + 1));
  }

  TestServer server;
  Client client = server.player(Protocol::kHttp);
  std::minstd_rand dice{7};
};

std::string text_of(const auto& messages) {
  std::string text;
  for (const auto& message : messages) text += message.ShortDebugString() + "; ";
  return text;
}

TEST_F(Prediction, AShotIsJudgedAndFlownAsTheServerHasIt) {
  const v1::Progress progress = start(v1::GAME_BIRDS);
  const v1::Move winning = server.win(progress.level());
  int wins = 0;
  int assisted = 0;
  constexpr int kShots = 300;
  for (int shot = 0; shot < kShots; ++shot) {
    v1::Move move = winning;
    move.mutable_shot()->set_vx(winning.shot().vx() + between(-1'500, 1'500));
    move.mutable_shot()->set_vy(winning.shot().vy() + between(-3'000, 0));
    const auto served = client.check_move(progress.level(), move, progress.assist());
    const auto predicted = predict::judge(progress, move);
    ASSERT_EQ(refusal(predicted), refusal(served));
    if (!served) continue;
    EXPECT_SAME(*predicted, *served);

    predict::Flight flight = ok(predict::Flight::launch(progress.level(), served->played().shot()));
    EXPECT_EQ(flight.tick(), winning.shot().release_tick());
    EXPECT_EQ(flight.stone().x, predict::kSlingshotX);
    while (flight.step()) EXPECT_EQ(flight.birds().size(), 2);
    EXPECT_EQ(flight.won(), served->won());
    EXPECT_EQ(text_of(flight.hits()), text_of(served->hits()));
    EXPECT_EQ(flight.stone().state, predict::Body::State::kGone);
    wins += served->won() ? 1 : 0;
    assisted += served->played().DebugString() == move.DebugString() ? 0 : 1;
  }
  EXPECT_GT(assisted, 0);
  EXPECT_GT(wins, assisted);
  EXPECT_LT(wins, kShots);
}

TEST_F(Prediction, BirdsFlyToAndFroWhileThePlayerAims) {
  const auto level = parse<v1::Level>(R"({"birds": {"birds": [
      {"x": 900000, "y": 600000, "speed": -1000, "left": 700000, "right": 1200000},
      {"x": 900000, "y": 200000}]}})");
  const predict::Body bird = ok(predict::birds_at(level, 250)).at(0);
  EXPECT_EQ(std::tuple(bird.x, bird.y, bird.vx, bird.radius),
            std::tuple(750'000, 600'000, 1'000, 40'000));
  EXPECT_EQ(refusal(predict::birds_at(level, -1)), invalid("tick"));
}

TEST_F(Prediction, ATryIsCutTogetherAndWinsAsPredicted) {
  const v1::Progress progress = start(v1::GAME_SHAPES);
  predict::Cutting cutting = ok(predict::Cutting::begin(progress.level()));
  const int untouched = cutting.outcome().difference();
  EXPECT_GT(untouched, 120);
  EXPECT_EQ(cutting.cuts_left(), 3);

  // The start is 40,000 wide and the goal 26,000.
  const auto line = parse<v1::Line>(R"({"a": {"x": 6000}, "b": {"x": 6000, "y": 1}})");
  EXPECT_EQ(ok(cutting.cut(line)).x(), -7'000);
  EXPECT_TRUE(cutting.undo());
  EXPECT_FALSE(cutting.undo());
  EXPECT_EQ(cutting.outcome().difference(), untouched);
  ok(cutting.cut(line));
  EXPECT_EQ(refusal(cutting.cut({})), invalid("move.cuts.lines[1]"));
  EXPECT_EQ(refusal(cutting.transform(900, 0)), invalid("move.cuts.rotation"));
  EXPECT_EQ(cutting.cuts_left(), 2);
  EXPECT_EQ(text_of(cutting.outline()), text_of(progress.level().shapes().goal()));

  v1::Outcome served = ok(client.submit_move(v1::GAME_SHAPES, 1, cutting.move())).outcome();
  EXPECT_TRUE(served.perfect());
  served.clear_points();
  EXPECT_SAME(cutting.outcome(), served);
}

TEST_F(Prediction, AnOutlineIsTurnedAndScaled) {
  v1::Level level = easy_level(v1::GAME_SHAPES, 0);
  level.mutable_shapes()->set_rotate(true);
  level.mutable_shapes()->set_scale(true);
  predict::Cutting cutting = ok(predict::Cutting::begin(level));
  ok(cutting.transform(900, 500));
  EXPECT_EQ(cutting.outline().at(0).ShortDebugString(), "x: 7500 y: -10000");
  EXPECT_SAME(cutting.outcome(), ok(client.check_move(level, cutting.move())));
}

TEST_F(Prediction, RefusesWhatTheServerRefusesInItsWords) {
  const v1::Progress progress = start(v1::GAME_SHAPES);
  v1::Move too_many;
  for (int cut = 0; cut < 4; ++cut) too_many.mutable_cuts()->add_lines()->mutable_a()->set_x(1);
  for (const v1::Move& move : {too_many, miss(v1::GAME_BIRDS)}) {
    const auto served = client.submit_move(v1::GAME_SHAPES, 1, move);
    const auto predicted = predict::judge(progress, move);
    ASSERT_FALSE(predicted);
    EXPECT_EQ(refusal(predicted), refusal(served));
    EXPECT_EQ(predicted.error().message, served.error().message);
  }
  EXPECT_EQ(refusal(predict::judge(v1::Level(), too_many)), invalid("level"));
  EXPECT_EQ(refusal(predict::Flight::launch(progress.level(), {})), invalid("level"));
  const v1::Level birds = easy_level(v1::GAME_BIRDS, 0);
  EXPECT_EQ(refusal(predict::Cutting::begin(birds)), invalid("level"));
  EXPECT_EQ(refusal(predict::Flight::launch(birds, parse<v1::Shot>(R"({"releaseTick": -1})"))),
            invalid("move.shot.releaseTick"));
}

TEST_F(Prediction, SaysThatARestartIsNoTryWithOrWithoutALevel) {
  for (const v1::Progress& progress : {start(v1::GAME_BIRDS), v1::Progress()}) {
    const auto predicted = predict::judge(progress, parse<v1::Move>(R"({"restart": {}})"));
    ASSERT_EQ(refusal(predicted), invalid("move"));
    EXPECT_THAT(predicted.error().message, testing::HasSubstr("only the server judges"));
  }
}

}  // namespace
}  // namespace stonecutter::test
