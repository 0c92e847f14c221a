domain: robotics
files: [scout.urdf]
description: A two-wheeled glasshouse robot with a camera on a lifting mast, with transmissions and Gazebo plugins.
origin: model-written
