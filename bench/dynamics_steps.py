"""A box of water in OpenMM, for dynamics.py. It warms up, says so, and times its steps once it has read a line.
usage: dynamics_steps.py EDGE_NM STEPS"""

import sys
import time

import openmm
from openmm import app

edge, steps = float(sys.argv[1]), int(sys.argv[2])
model = app.ForceField("tip3p.xml")
water = app.Modeller(app.Topology(), [])
water.addSolvent(model, boxSize=openmm.Vec3(edge, edge, edge))
system = model.createSystem(water.topology, nonbondedMethod=app.PME, nonbondedCutoff=0.9, constraints=app.HBonds)
integrator = openmm.VerletIntegrator(0.001)
context = openmm.Context(system, integrator, openmm.Platform.getPlatformByName("OpenCL"))
context.setPositions(water.positions)


def seconds_for(count: int) -> float:
    start = time.perf_counter()
    integrator.step(count)
    context.getState(getEnergy=True)
    return time.perf_counter() - start


seconds_for(min(steps, 300))
print("device:", context.getPlatform().getPropertyValue(context, "DeviceName"), flush=True)
sys.stdin.readline()
print(seconds_for(steps) / steps * 1e3)
